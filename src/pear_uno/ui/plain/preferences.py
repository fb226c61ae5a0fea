"""The settings that can be typed, in the menu and at the table."""

from pear_uno.errors import Refusal
from pear_uno.ui.plain.phrases import Phrase
from pear_uno.ui.reasons import OnOrOff, UnknownLanguage
from pear_uno.ui.settings import remember
from pear_uno.ui.words.language import LANGUAGES, use_language
from pear_uno.ui.words.plain import guide
from pear_uno.ui.words.plain.vocabulary import fold
from pear_uno.ui.words.reasons import explain
from pear_uno.ui.words.sentence import with_stop


def change_setting(phrase: Phrase) -> list[str]:
    """Carries out `language`, `plain` or `remind`, and gives what to say."""
    value = fold(" ".join(phrase.words))
    if phrase.verb == "language":
        code = next((code for code, name in LANGUAGES.items() if value in (code, fold(name))), None)
        if code is None:
            raise Refusal(UnknownLanguage(tuple(LANGUAGES)))
        use_language(code)
        done, problem = guide.language_chosen(), remember(language=code)
        return [done, with_stop(explain(problem))] if problem else [done]
    if value not in ("on", "off"):
        raise Refusal(OnOrOff())
    chosen = guide.plain_chosen if phrase.verb == "plain" else guide.reminder_chosen
    problem = remember(**{phrase.verb: value == "on"})
    return [with_stop(explain(problem)) if problem else chosen(value == "on")]

"""The settings that can be typed, in the menu and at the table."""

from pear_uno.errors import Refusal
from pear_uno.text import fold
from pear_uno.ui.launch import Launch
from pear_uno.ui.plain.phrases import Phrase
from pear_uno.ui.reasons import OnOrOff, UnknownLanguage
from pear_uno.ui.words.language import _, find_language, language_name, languages, use_language
from pear_uno.ui.words.reasons import explain
from pear_uno.ui.words.sentence import with_stop

SETTINGS = ("language", "plain", "remind", "bell", "mute", "unmute")


def change_setting(phrase: Phrase, launch: Launch) -> list[str]:
    """Gives what to say."""
    typed = " ".join(phrase.words)
    if phrase.verb == "language":
        use_language(code := _read_language(typed))
        done, problem = _("The language is now English."), launch.remember(language=code)
    elif typed not in ("on", "off", "") or (not typed and "mute" not in phrase.verb):
        raise Refusal(OnOrOff())
    elif phrase.verb == "plain":
        # It has no other effect than to be stored, so a script means that too.
        if problem := launch.run_settings.change({"plain": typed == "on"}, store=True):
            raise Refusal(problem)
        done = _switched("plain", typed == "on")
    else:
        setting = "muted" if "mute" in phrase.verb else phrase.verb
        on = typed != "off" and phrase.verb != "unmute"
        done, problem = _switched(setting, on), launch.remember(**{setting: on})
    return [done, with_stop(explain(problem))] if problem else [done]


def _read_language(typed: str) -> str:
    by_name = {fold(language_name(code)): code for code in languages()}
    if code := by_name.get(fold(typed).strip(".")) or find_language(typed):
        return code
    raise Refusal(UnknownLanguage(tuple(languages())))


def _switched(setting: str, on: bool) -> str:
    if_on, if_off = {
        "plain": (
            _("From now on pear-uno starts in the plain mode."),
            _("From now on pear-uno starts with its screen."),
        ),
        "remind": (_("You will be reminded to call UNO."), _("Nothing will remind you to call.")),
        "bell": (_("The bell rings for your turn, a nudge or a knock."), _("The bell is off.")),
        "muted": (
            _("Chat, reactions and nudges are muted. Type unmute to hear them again."),
            _("You hear chat, reactions and nudges again."),
        ),
    }[setting]
    return if_on if on else if_off

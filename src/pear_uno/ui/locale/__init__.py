"""The catalogues: one file for each language, named by its code."""

import re
from pathlib import Path

CATALOGUES = Path(__file__).parent


def languages() -> list[str]:
    return ["en", *sorted(path.stem for path in CATALOGUES.glob("*.po"))]


def find_language(text: str) -> str | None:
    """The closest that we have to a code as people and programs write it: `ES`, `pt-br.UTF-8`."""
    code = re.split("[.@]", text.strip().lower().replace("-", "_"))[0]
    known = {language.lower(): language for language in languages()}
    base = code.partition("_")[0]
    regional = (language for key, language in known.items() if key.partition("_")[0] == base)
    return known.get(code) or known.get(base) or next(regional, None)

"""Lists within a sentence."""

from collections.abc import Iterable

from pear_uno.ui.words.language import _


def all_of(items: Iterable[str]) -> str:
    return _listed(list(items), _("{others} and {last}"))


def one_of(items: Iterable[str]) -> str:
    return _listed(list(items), _("{others} or {last}"))


def totals_of(totals: Iterable[tuple[str, int]]) -> str:
    return "; ".join(f"{name}, {score}" for name, score in totals)


def _listed(items: list[str], template: str) -> str:
    if len(items) < 2:
        return "".join(items)
    return template.format(others=", ".join(items[:-1]), last=items[-1])

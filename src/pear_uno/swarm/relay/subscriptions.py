"""Who has asked for which events."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

import msgspec

from pear_uno.swarm.relay.events import NostrEvent

VALUE_LIMIT = 4  # In each list of a filter, and filters in a subscription.
WORD_LIMIT = 64

_Words = Annotated[
    list[Annotated[str, msgspec.Meta(max_length=WORD_LIMIT)]],
    msgspec.Meta(min_length=1, max_length=VALUE_LIMIT),
]
_Kinds = Annotated[
    list[Annotated[int, msgspec.Meta(ge=0, le=65_535)]], msgspec.Meta(max_length=VALUE_LIMIT)
]
Tag = tuple[str, str]
Client = TypeVar("Client", bound=Hashable)


@dataclass(frozen=True, slots=True)
class Filter:
    tags: frozenset[Tag]
    kinds: tuple[int, ...]
    authors: tuple[str, ...]

    def matches(self, event: NostrEvent, tag: Tag) -> bool:
        return (
            tag in self.tags
            and (not self.kinds or event.kind in self.kinds)
            and (not self.authors or event.pubkey in self.authors)
        )


def parse_filter(wanted: object) -> Filter | None:
    """A filter must name one tag, so that nobody can listen to rooms that they do not know."""
    if not isinstance(wanted, dict):
        return None
    keys = [key for key in wanted if re.fullmatch("#[a-zA-Z]", key)]
    if len(keys) != 1:
        return None
    try:
        return Filter(
            frozenset((keys[0][1], value) for value in msgspec.convert(wanted[keys[0]], _Words)),
            tuple(msgspec.convert(wanted.get("kinds", []), _Kinds)),
            tuple(msgspec.convert(wanted["authors"], _Words) if "authors" in wanted else ()),
        )
    except msgspec.ValidationError:
        return None


class Subscriptions(Generic[Client]):
    """Indexed by tag, so that an event costs as much as its own room and no more."""

    def __init__(self) -> None:
        self._by_client: dict[Client, dict[str, list[Filter]]] = {}
        self._by_tag: defaultdict[Tag, dict[tuple[Client, str], list[Filter]]] = defaultdict(dict)

    def names(self, client: Client) -> list[str]:
        return list(self._by_client.get(client, ()))

    def add(self, client: Client, name: str, filters: list[Filter]) -> None:
        self.remove(client, name)
        self._by_client.setdefault(client, {})[name] = filters
        for tag in _tags(filters):
            self._by_tag[tag][client, name] = filters

    def remove(self, client: Client, name: str) -> None:
        for tag in _tags(self._by_client.get(client, {}).pop(name, [])):
            del self._by_tag[tag][client, name]
            if not self._by_tag[tag]:
                del self._by_tag[tag]

    def forget(self, client: Client) -> None:
        for name in self.names(client):
            self.remove(client, name)
        self._by_client.pop(client, None)

    def matching(self, event: NostrEvent) -> list[tuple[Client, str]]:
        return list(dict.fromkeys(self._matches(event)))

    def _matches(self, event: NostrEvent) -> Iterator[tuple[Client, str]]:
        for tag in [(tag[0], tag[1]) for tag in event.tags if len(tag) > 1]:
            for subscriber, filters in self._by_tag.get(tag, {}).items():
                if any(wanted.matches(event, tag) for wanted in filters):
                    yield subscriber


def _tags(filters: list[Filter]) -> set[Tag]:
    return {tag for wanted in filters for tag in wanted.tags}

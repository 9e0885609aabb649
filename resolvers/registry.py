"""Finds rulebooks by name, and sets one up for a game."""

from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.metadata import EntryPoint, entry_points

import msgspec

from events.refusal import pick
from resolvers.maps import AnyMap, Map, MapFault
from resolvers.rulebook import AnyRulebook
from resolvers.settings import read_settings

ENTRY_POINT_GROUP = "turnpost.rulebooks"


@cache
def _installed() -> Mapping[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group=ENTRY_POINT_GROUP)}


def rulebook_names() -> list[str]:
    return sorted(_installed())


@cache
def rulebook_type(name: str) -> type[AnyRulebook]:
    found: type[AnyRulebook] = _installed()[pick(name, rulebook_names(), "rulebook")].load()
    return found


@lru_cache(maxsize=32)
def read_map(name: str, text: bytes) -> AnyMap:
    """A map's JSON, with the fields that the named rulebook needs."""
    try:
        game_map: AnyMap = msgspec.json.decode(text, type=Map[rulebook_type(name).region_type])  # type: ignore[misc]
    except (msgspec.DecodeError, RecursionError) as error:
        raise MapFault(f"The {name} rules cannot read it: {error}.") from None
    game_map.check()
    return game_map


def set_up(name: str, settings: Mapping[str, object] | None = None, map_text: bytes | None = None) -> AnyRulebook:
    """The named rules, on their own map and with their default settings unless others are given."""
    return _set_up(rulebook_type(name), msgspec.json.encode(settings or {}), map_text)


@lru_cache(maxsize=64)
def _set_up(rules: type[AnyRulebook], settings: bytes, map_text: bytes | None) -> AnyRulebook:
    """A rulebook is pure, so one serves every game that is set up alike."""
    game_map = read_map(rules.name, map_text or rules.default_map())
    return rules(game_map, read_settings(rules.settings_type, msgspec.json.decode(settings)))

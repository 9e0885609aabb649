"""All that is wrong with a map, each fault with its place, so that they can be mended at one go."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

import msgspec

from events.wording import listed
from resolvers.maps import Borders, Region
from resolvers.surveying.lists import Draft

LONGEST_NAME = 60
MOST_SUGGESTIONS = 50  # each is a search of all the names
_DRAWN_IF_LACKING = ("label", "path")
_KINDS = {"int": "a whole number", "float": "a number", "str": "text", "bool": "yes or no", "array": "a list"}


def field_faults(regions: Sequence[Draft], region_type: type[Region], rules: str) -> Iterator[str]:
    """Leaves each value as its field's type, where it can be read as that."""
    fields = msgspec.structs.fields(region_type)
    for number, region in enumerate(regions, 1):
        place = str(region.get("name") or f"Region {number}")[:LONGEST_NAME]
        faults = [f"{place} {fault}." for field in fields if (fault := _fault_in(region, field, rules))]
        yield from faults or _whole_faults(region, region_type)


def _fault_in(region: Draft, field: msgspec.structs.FieldInfo, rules: str) -> str:
    if region.get(field.name) is None:
        region.pop(field.name, None)
        is_needed = field.required and field.name not in _DRAWN_IF_LACKING
        return f"has no {field.name}, which the {rules} rules need" if is_needed else ""
    try:
        region[field.name] = msgspec.convert(region[field.name], field.type, strict=False)
    except msgspec.ValidationError as error:
        wanted = re.sub(r"`(\w+)`", lambda kind: _KINDS.get(kind[1], kind[1]), str(error).partition(", got")[0])
        return f"cannot have {str(region[field.name])[:40]!r} as its {field.name} ({wanted.lower()})"
    return ""


def _whole_faults(region: Draft, region_type: type[Region]) -> Iterator[str]:
    if not (region["name"].isprintable() and 0 < len(region["name"]) <= LONGEST_NAME):
        yield f"{region['name'][:LONGEST_NAME]!r} needs a name of one line, and at most {LONGEST_NAME} characters."
    try:
        msgspec.convert({"label": (0, 0), "path": ""} | region, region_type)
    except msgspec.ValidationError as error:  # from the rulebook's own check of it
        yield f"{error}."


def border_faults(regions: Sequence[Draft]) -> Iterator[str]:
    """Leaves each neighbour under its proper name, where it was given by an alias or in another letter case."""
    uses = Counter(word for r in regions for word in {name.casefold() for name in (r["name"], *r.get("aliases", ()))})
    yield from (f"More than one region is called {name!r}." for name, count in uses.items() if count > 1)
    names = {name.casefold(): r["name"] for r in regions for name in (r["name"], *r.get("aliases", ()))}
    unknown = 0
    for region in regions:
        given = [(name, names.get(name.strip().casefold())) for name in region["neighbours"]]
        region["neighbours"] = [*dict.fromkeys(known for _, known in given if known and known != region["name"])]
        for name in (name for name, known in given if not known):
            close = (
                get_close_matches(name.casefold(), names, n=1) if (unknown := unknown + 1) < MOST_SUGGESTIONS else []
            )
            guess = f" Did you mean {names[close[0]]}?" if close else ""
            yield f"{region['name']} borders {name[:LONGEST_NAME]}, which is not among the regions.{guess}"
    borders = {region["name"]: region["neighbours"] for region in regions}
    for place, neighbours in borders.items():
        yield from (
            f"{place} borders {n} one way only. List it on both." for n in neighbours if place not in borders[n]
        )
    mainland, *islands = _groups(borders)
    for island in islands:
        yield f"{listed(island[:5])}{' and more' if len(island) > 5 else ''} cannot be reached from {mainland[0]}."


def _groups(borders: Borders) -> list[list[str]]:
    """Of places that are joined, the largest first. A border that is one way only has been named already."""
    joined = {place: set(neighbours) for place, neighbours in borders.items()}
    for place, neighbours in borders.items():
        for neighbour in neighbours:
            joined[neighbour].add(place)
    groups, seen = [], set[str]()
    for start in (place for place in borders if place not in seen):
        group = [start]
        seen.add(start)
        for place in group:
            group += sorted(joined[place] - seen)
            seen |= joined[place]
        groups.append(group)
    return sorted(groups, key=len, reverse=True)

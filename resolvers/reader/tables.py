"""Turns each row of a table into the sentence that its column headings imply."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from resolvers.reader.lexicon import Lexicon, key_of
from resolvers.reader.text import Passage, cleaned
from resolvers.reader.vocabulary import BUY, Role, spelled_out


class _Column(Struct, frozen=True, order=True):
    rank: int  # where its cell goes in the sentence
    wording: str  # "" leaves the cell out
    separate: bool = False  # each such cell makes a sentence of its own


_VERB, _COUNT, _DESTINATION, _COST = _Column(0, "{}"), _Column(2, "{}"), _Column(5, "to {}"), _Column(9, "")
_PLACE, _UNIT, _STATISTIC = _Column(1, "{}"), _Column(3, "{}"), _Column(10, "")
_ORIGIN = _Column(4, "from {}")
_COLUMNS = {
    heading: column
    for column, headings in {
        _VERB: "action, order, orders, type, command, verb, do, order type",
        _PLACE: "where, realm, place, location, region, province, in, at, territory, area, city, country, player, who",
        _COUNT: "no, no., number, num, qty, quantity, count, amount, n, how many, amt",
        _UNIT: "unit, units, item, what, kind, troops, piece, unit type, purchase, force, forces, description",
        _ORIGIN: "from, origin, source, start",
        _DESTINATION: "to, destination, dest, target, end",
        _Column(6, "via {}"): "via, through, route",
        _Column(7, "by {}"): "by, mode, transport, how, method",
        _Column(8, "({})"): "note, notes, comment, comments, remarks, why, reason, detail, details",
        _STATISTIC: "have, has, present, now, already, existing, owner",
        _COST: """cost, price, gold, total, each, subtotal, unit (cost|price), balance, spent, g, line total, sum,
            line, row, ref, turn""",
    }.items()
    for heading in spelled_out(headings)
}
_RULE = re.compile(r"[-=+|: \t]*")
_LEDGER_LINE = re.compile(r"[ |\t][-+]\d+[ |\t]+\d+[ |]*$")  # a change and a balance, as our reports print them
_SPACED_CELL = re.compile(r"\S+(?: \S+)*")
_COMMA = r";|(?<!\d),|,(?!\d{3}\b)"  # but not that of "1,600"
_DRIFT = 2  # characters, by which a cell may start before its heading
_EMPTY = frozenset({"", "-", "–", "—", "n/a"})


def without_tables(passages: Iterable[Passage], lexicon: Lexicon) -> Iterator[Passage]:
    columns: Sequence[_Column] = ()
    heading_row, is_spaced_out = "", False
    for passage in _with_forms_filled(passages, lexicon):
        if _RULE.fullmatch(passage.text):
            continue
        cells = _cells(passage.text)
        if len(cells) < 2 or (passage.after_gap and not (len(cells) == len(columns) > 2 and is_spaced_out)):
            columns = ()
        if _LEDGER_LINE.search(passage.text[-30:]):
            yield replace(passage, doubtful=True)
        elif tuple(cells) in lexicon.vocabulary.printed_tables:
            columns = [_STATISTIC]
        elif len(cells) > 1 and (heading := _columns(cells, lexicon)):
            columns, heading_row, is_spaced_out = heading, passage.typed, not passage.leads
        elif _STATISTIC in columns and not any(map(_acts, columns)):
            yield replace(passage, statistic=True)
        elif columns:
            census = _may_be_a_census(columns)
            cells = _aligned(passage.typed, heading_row) or cells if len(cells) < len(columns) else cells
            yield from (replace(passage, text=text, census=census) for text in _sentences(cells, columns))
        elif len(cells) > 2 and re.search(r"\t|\||[,;]\S", passage.text) and all(len(c.split()) < 3 for c in cells):
            yield replace(passage, text=" ".join(cells))
        else:
            yield passage


def _with_forms_filled(passages: Iterable[Passage], lexicon: Lexicon) -> Iterator[Passage]:
    """Makes one passage of a table that is set out downwards: "Units: 3 guards", "From: Kent", "To: Essex"."""
    form: dict[_Column, Passage] = {}
    for passage in passages:
        heading, _, cell = passage.text.partition(":")
        column = _COLUMNS.get(heading.casefold().strip()) if 0 < len(cell.split()) < 4 else None
        if cell.strip().isdecimal() and form.keys() == {_ORIGIN, _DESTINATION} and _is_a_unit(heading, lexicon):
            column, passage = _UNIT, replace(passage, text=f": {cell} {heading}")  # "Guards: 3"
        if column is None or column in form or passage.after_gap:
            yield from _filled(form)
            form = {}
        if column is None:
            yield passage
        else:
            form[column] = passage
    yield from _filled(form)


def _is_a_unit(word: str, lexicon: Lexicon) -> bool:
    return any(sense.role is Role.UNIT for sense in lexicon.senses.get(key_of(word.strip()), ()))


def _filled(form: Mapping[_Column, Passage]) -> Iterable[Passage]:
    lines = list(form.values())
    if len(form) < 2 or not form.keys() & {_PLACE, _DESTINATION} or not form.keys() & {_COUNT, _UNIT}:
        return lines
    (text,) = _sentences([line.text.partition(":")[2].strip() for line in lines], list(form))
    return [replace(lines[0], text=text, typed=" ".join(line.typed for line in lines))]


def _cells(row: str) -> list[str]:
    if row.strip().startswith("||") and row.strip().endswith("||"):  # a wiki's row of headings
        row = row.replace("||", "|")
    if "|" in row:
        return [cell.strip() for cell in row.strip().removeprefix("|").removesuffix("|").split("|")]
    is_aligned = "  " in row.strip() and len(re.findall(r"(?<!\d),\w|,[^\W\d]", row)) < 2
    separator = "\t" if "\t" in row.strip() else "  +" if is_aligned else _COMMA
    return [cell.strip(' "') for cell in re.split(separator, row.strip(" "))]


def _aligned(row: str, heading_row: str) -> list[str]:
    """The cells of a row that is set out with spaces, where only their position shows which are empty."""
    starts = [heading.start() for heading in _SPACED_CELL.finditer(heading_row)]
    if len(starts) < 2 or any(sign in row + heading_row for sign in "|\t"):
        return []
    cells = [""] * len(starts)
    for cell in _SPACED_CELL.finditer(row):
        column = bisect(starts, cell.end() - 1) - 1
        if column < 0 or cells[column] or bisect(starts, cell.start() + _DRIFT) - 1 < column:
            return []
        cells[column] = cleaned(cell[0])
    return cells


def _columns(cells: Sequence[str], lexicon: Lexicon) -> list[_Column]:
    """The columns that these cells head, if they are headings."""
    columns: list[_Column] = []
    for cell in cells:
        heading = cell.casefold().partition("(")[0].strip()
        senses = lexicon.senses.get(key_of(heading), ())
        numbers_the_rows = heading in ("no", "no.") and not columns and _COLUMNS.get(cells[1].casefold()) is _VERB
        if numbers_the_rows or (heading in ("amount", "amt") and _COUNT in columns):
            columns.append(_COST)
        elif heading in _COLUMNS:
            columns.append(_COLUMNS[heading])
        elif senses and senses[0].role is Role.UNIT:
            columns.append(_Column(3, "{} " + senses[0].value, separate=True))
        elif senses and senses[-1].role is Role.VERB and heading.isalpha():
            columns.append(_Column(8, heading + " {}", separate=True))
        elif column := _unit_and_verb(heading, lexicon):
            columns.append(column)
        elif senses and senses[0].role is Role.HAS:
            columns.append(_STATISTIC)
        elif heading in ("", "#"):
            columns.append(_COUNT if heading and columns else _COST)
        else:
            return []
    if _COST in columns:  # "Kent 2 guards" may be a count of them, but not if they have a price
        columns = [_Column(4, "{}") if column == _PLACE else column for column in columns]
    return columns if any(cell.casefold() in _COLUMNS for cell in cells) and sum(map(bool, cells)) > 1 else []


def _unit_and_verb(heading: str, lexicon: Lexicon) -> _Column | None:
    """As in "Guards to buy" and "New guards"."""
    senses = [sense for word in heading.split() for sense in lexicon.senses.get(key_of(word), ())]
    kinds = [sense.value for sense in senses if sense.role is Role.UNIT]
    buys = "new" in heading.split() or any(sense.role is Role.VERB and sense.value == BUY for sense in senses)
    return _Column(3, "buy {} " + kinds[0], separate=True) if kinds and buys and len(heading.split()) < 4 else None


def _acts(column: _Column) -> bool:
    """Whether it shows that the table holds orders."""
    return column in (_VERB, _COST, _DESTINATION) or (column.separate and not column.wording.startswith("{}"))


def _may_be_a_census(columns: Sequence[_Column]) -> bool:
    """With a column for each kind of unit and no verb, price or destination, it may count what the player has."""
    by_kind = any(column.separate and column.wording.startswith("{}") for column in columns)
    return by_kind and not {_VERB, _COST, _DESTINATION} & set(columns)


def _sentences(cells: Sequence[str], columns: Sequence[_Column]) -> Iterator[str]:
    filled = sorted(pair for pair in zip(columns, cells, strict=False) if pair[0].wording and pair[1] not in _EMPTY)
    if [column for column, _ in filled[:2]] == [_VERB, _PLACE] and " " in filled[0][1]:  # whole orders, by place
        filled[:2] = [(_VERB, f"{filled[1][1]}: {filled[0][1]}")]
    shared = [pair for pair in filled if not pair[0].separate]
    for own in [[pair] for pair in filled if pair[0].separate] or [[]]:
        yield " ".join(column.wording.replace("{}", cell) for column, cell in sorted(shared + own))

"""Plain forms: the lines that receipts and reports print, which are read exactly and never repaired."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache

from msgspec import Struct

from events.wording import plural
from resolvers.names import ARMY_NAME
from resolvers.orders import Order
from resolvers.reader.limits import LARGEST_NUMBER

_BLANK = re.compile(r"\{(\w+):(\w+)\}")
_LIST_NUMBER = re.compile(r"^\d{1,3}[.)] ")
# A template's opening word, unless a quantifier or an alternative makes it optional.
_FIRST_WORD = re.compile(r"^[a-z]+ (?![?*])(?![^(]*\|)")
_RECEIPT_MARK = re.compile(r" (?:\(\d+ [a-z]+\)|\[(?:new|changed|kept|guess|guessed)\])$")


class Form(Struct, frozen=True):
    """A template such as `pay {amount:number} gold to {payee:player}`, and what makes an order from its blanks.

    A blank holds a `number`, `unit`, `place`, `player`, `army`, `name` or `text`. The rest is a regular expression.
    A `name` is a new one for an army, and must follow "as" or "called", or the "to" of a line that begins "rename".
    """

    template: str
    make: Callable[..., Order]
    patterns: tuple[tuple[str, str], ...] = ()  # further sorts of blank, each with a regular expression, read as text

    @property
    def blanks(self) -> list[tuple[str, str]]:
        """The name and the sort of each."""
        return _BLANK.findall(self.template)


class PlainForms:
    """A rulebook's forms, with one game's names in their blanks."""

    def __init__(
        self,
        forms: Sequence[Form],
        units: Iterable[str],
        places: Iterable[tuple[str, str]],  # each way to write one, with its name
        players: Iterable[str],
        armies: Iterable[str] = (),
    ):
        self._names: Mapping[str, Mapping[str, str]] = {
            "unit": {spelling: kind for kind in units for spelling in (kind, plural(kind))},
            "place": dict(places),
            "player": {player: player for player in players},
            "army": {army: army for army in armies},
        }
        self._forms = [(form, "".join(_FIRST_WORD.findall(form.template))) for form in forms]
        self._compiled = cache(self._compile)  # when first needed: with a game's names in it, each is slow to compile

    def read(self, line: str) -> tuple[Order, str] | None:
        """The order that a line spells, and its free text if it has any. A receipt's numbers and marks may stay on."""
        if not (found := self.filled(line)):
            return None
        form, values = found
        return form.make(**values), next((str(values[name]) for name, sort in form.blanks if sort == "text"), "")

    def filled(self, line: str) -> tuple[Form, dict[str, int | str]] | None:
        """The form that a line spells, and what is in each of its blanks."""
        line = _LIST_NUMBER.sub("", " ".join(line.split()))
        for _ in range(3):
            line = _RECEIPT_MARK.sub("", line)
        for form, first_word in self._forms:
            if line.startswith(first_word) and (match := self._compiled(form).fullmatch(line)):
                return form, {name: self._value(sort, match[name]) for name, sort in form.blanks}
        return None

    def _compile(self, form: Form) -> re.Pattern[str]:
        own = dict(form.patterns)
        return re.compile(_BLANK.sub(lambda b: f"(?P<{b[1]}>{own.get(b[2]) or self._pattern(b[2])})", form.template))

    def _pattern(self, sort: str) -> str:
        if sort == "number":
            return f"[0-9]{{1,{len(str(LARGEST_NUMBER))}}}"
        if sort == "text":
            return ".+"
        if sort == "name":
            return ARMY_NAME
        return "|".join(map(re.escape, sorted(self._names[sort], key=len, reverse=True))) or "(?!)"

    def _value(self, sort: str, text: str) -> int | str:
        return int(text) if sort == "number" else self._names[sort][text] if sort in self._names else text

"""What the rules made of a reply beside what the networks expect of it, and the means to overrule the first."""

import re
from collections.abc import Iterator, Sequence

from resolvers.orders import Order
from resolvers.reader import tales
from resolvers.reader.amendments import Draft
from resolvers.reader.changes.fates import Fate
from resolvers.reader.changes.forecast import Forecast, Outlook
from resolvers.reader.changes.likeness import Likeness
from resolvers.reader.changes.slots import Slotted
from resolvers.reader.parser import Parser
from resolvers.reader.reading import Reading
from resolvers.reader.sheet import Entry, Sheet
from resolvers.reader.text import Passage
from resolvers.reader.vocabulary import HOLD, PASS

_CANCELLATION = re.compile(
    r"cancel (?:orders? )?\d{1,3}(?:(?:, ?|,? and |-| to | through )\d{1,3})*\W{0,3}", re.IGNORECASE
)
_SPAN = re.compile(r"(\d+)(?:(?:-| to | through )(\d+))?", re.IGNORECASE)
_STAYS_PUT = re.compile(r"(?!.*\b(?:move|attack|march|order)).*\b(?:hold|halt|stay|remain)", re.IGNORECASE)


class Comparison:
    def __init__(self, passages: Sequence[Passage], parser: Parser, sheet: Sheet, first: Reading) -> None:
        self.sheet = sheet
        likeness = Likeness(passages, parser, first)
        self.transcript, self.forecast = likeness.transcript, Forecast(likeness)
        self.added = likeness.added
        self._plainly_cancelled = set(_cancelled_by_number(passages, likeness.numbered))
        self._all_fates = likeness.fates
        self.fates = [
            pair for pair in zip(likeness.fates, self.forecast.beside, strict=True) if self._is_judged(pair[0])
        ]

    @property
    def is_familiar(self) -> bool:
        """Whether the networks can judge all the standing orders, and so the reply as a whole."""
        return len(self.fates) == len(self._all_fates)

    def support(self, fate: Fate, outlook: Outlook) -> float:
        """A change may as well be seen as one order cancelled and another added."""
        afresh = min(outlook.support(Fate(fate.before)), self.forecast.support(fate.after)) if fate.after else 0
        return outlook.support(fate) + afresh

    def has_used(self, value: int | str) -> bool:
        """Whether the rules have put this into some order."""
        return any(value == used for fate in self._all_fates for _, used in fate.put_in)

    def is_beyond_doubt(self, fate: Fate) -> bool:
        """As what is done in plain forms is, so that a player can always have the last word."""
        is_plain = any(
            not _is_open_to_doubt(entry) or self._says_to_hold(draft) for entry, draft in self._upsetting(fate)
        )
        return is_plain or self.sheet.is_afresh or fate.before.order in self._plainly_cancelled

    def given(self) -> list[Slotted]:
        """The orders that the rules have added or changed."""
        return [*self.added, *(fate.after for fate in self._all_fates if fate.after and not fate.is_kept)]

    def may_be_held_back(self, new: Slotted) -> bool:
        """Not so an order with free text, in which the networks see only strange words."""
        entries = [entry for entry, draft in self._drafts() if draft.order == new.order]
        return bool(entries) and not self.sheet.gist(new.order).text and all(map(_is_open_to_doubt, entries))

    def restore(self, fate: Fate) -> str:
        """Lets an order stand as it did. Gives the words that had replaced it, if any had."""
        upsetting, sheet = self._upsetting(fate), self.sheet
        sheet.strike([draft.order for _, draft in upsetting])
        sheet.withdrawn -= {index for index, order in enumerate(sheet.standing) if order == fate.before.order}
        return next((draft.words for _, draft in upsetting), "")

    def hold_back(self, new: Slotted) -> str:
        """Gives its words."""
        words = next(draft.words for _, draft in self._drafts() if draft.order == new.order)
        self.sheet.strike([new.order])
        return words

    def change(self, old: Order, new: Order, words: str) -> None:
        self.sheet.strike([old])  # in case the reply said it again
        draft = Draft(new, words, f"read as a change to “{old.plain()}”", replaces=old)
        self.sheet.entries.append(Entry(words, [draft], corrects=True))

    def allows(self, old: Order, new: Order) -> bool:
        """Whether the rules allow all the orders, with one in the place of the other."""
        orders = [new if order == old else order for order in self.sheet.as_amended()]
        return not any(verdict.fault for verdict in self.sheet.situation.verdicts(orders))

    def _is_judged(self, fate: Fate) -> bool:
        """The networks have hardly met a standing order to do nothing, or two for more of the same."""
        order = fate.before
        others = (other.before for other in self._all_fates if other is not fate)
        has_a_twin = any(order.order in (each.order, order.count and each.counted(order.count)) for each in others)
        return not (has_a_twin or self.sheet.gist(order.order).acts & {HOLD, PASS})

    def _says_to_hold(self, draft: Draft) -> bool:
        """Not so "keep the guards" or "the move stays", which may as well be said of the order."""
        return HOLD in self.sheet.gist(draft.order).acts and bool(_STAYS_PUT.match(draft.words))

    def _drafts(self) -> Iterator[tuple[Entry, Draft]]:
        return ((entry, draft) for entry in self.sheet.entries for draft in entry.drafts)

    def _upsetting(self, fate: Fate) -> list[tuple[Entry, Draft]]:
        old = fate.before.order
        return [
            (entry, draft)
            for entry, draft in self._drafts()
            if draft.order in fate.given
            or draft.replaces == old
            or (draft.order.topic() == old.topic() and not (draft.adds or draft.replaces))
        ]


def _is_open_to_doubt(entry: Entry) -> bool:
    is_plain = entry.clause is None and not entry.corrects
    return not is_plain and all(draft.guess != tales.GUESS for draft in entry.drafts)


def _cancelled_by_number(passages: Sequence[Passage], numbered: Sequence[Order]) -> Iterator[Order]:
    for line in (each.text for each in passages if _CANCELLATION.fullmatch(each.text.strip())):
        for first, last in _SPAN.findall(line):
            yield from numbered[max(int(first) - 1, 0) : int(last or first)]

"""Which standing order a reply has in mind, by its number or by what has been said of it."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from resolvers.orders import Order
from resolvers.reader.fitting import Fit, Fitter
from resolvers.reader.parts import FOREIGN, NAMES, Part
from resolvers.reader.phrasing import Unclear
from resolvers.reader.sheet import Sheet
from resolvers.reader.statements import Statement
from resolvers.reader.vocabulary import Role

_MOST_RECALLED = 4  # statements


class InMind:
    def __init__(self, sheet: Sheet, fitter: Fitter) -> None:
        self._sheet, self._fitter = sheet, fitter
        self._recalled: deque[list[Part]] = deque(maxlen=_MOST_RECALLED)  # the latest first
        self._has_strayed = False  # to a new order, which is then what "it" means
        self.has_chatted = False  # about something that may be no order at all
        self.cited: Order | None = None  # as "order 2", in this sentence

    def cite(self, number: int | None) -> Order | None:
        self.cited = None
        with suppress(Unclear):
            self.cited = self._sheet.numbered(number) if number else None
        return self.cited

    def hear(self, statements: Sequence[Statement], *, changed: bool = False) -> None:
        """`changed`: they were taken for a correction."""
        for statement in statements:
            if statement.is_an_order:
                self._has_strayed = not (changed or self._described(statement.parts))
            is_a_greeting = len(statement.words.split()) < 3
            self.has_chatted |= bool(statement.is_talk or statement.unknown) and not is_a_greeting
            if named := [part for part in statement.parts if part.sort not in (Role.VERB, Role.GOLD) or part.definite]:
                self._recalled.appendleft(named)

    def it(self, *, is_an_order: bool) -> Order | None:
        """That of "scrap it": the one order that has been cited or described, or else the only one that stands."""
        parts = [part for part in next(iter(self._recalled), ()) if part.sort not in (Role.NUMBER, FOREIGN)]
        is_described = any(part.sort not in NAMES for part in parts)  # A name alone may be said of anything.
        orders = self._described(parts) if is_described or is_an_order or not self.has_chatted else []
        return self.cited or (orders[0] if len(orders) == 1 and not self._has_strayed else None)

    def fits(self, group: Sequence[Statement]) -> list[Fit]:
        """The orders that these statements are likeliest to be about."""
        if self.cited:
            fit = self._fitter.fit(self.cited, group) if self.cited in self._sheet.as_amended() else None
            return [replace(fit, is_cited=True)] if fit else []
        fits = [fit for fit in self._best(group) if fit.is_anchored or not self._has_strayed]
        fits = [fit for fit in fits if not self._is_about_another(fit, group)]
        for parts in self._recalled:
            if recalled := [fit for fit in fits if any(self._fitter.has(fit.order, part) for part in parts)]:
                return [replace(fit, is_recalled=True) for fit in recalled]
        return fits

    def _is_about_another(self, fit: Fit, group: Sequence[Statement]) -> bool:
        """As "Kent needs help. Send 2 guards." and "Mark is kind. Give him 5." are, if the order is for neither."""
        points_away = any(statement.points_away for statement in group)
        is_afresh = not (fit.is_named or any(s.refers_back for s in group) or any(p.sort in NAMES for p in fit.new))
        names = [part for part in next(iter(self._recalled), ()) if part.sort in NAMES]
        return (points_away or (is_afresh and fit.is_anchored)) and not self._fitter.has_all(fit.order, names)

    def _best(self, group: Sequence[Statement]) -> list[Fit]:
        """None if the words better describe an order that they cannot change, or one that is for `Rethinking`."""
        sheet, fitter = self._sheet, self._fitter
        orders, parts = dict.fromkeys(sheet.as_amended()), [part for statement in group for part in statement.parts]
        likeness = {order: fitter.likeness(order, parts) for order in (*orders, *sheet.cancelled())}
        likest = max(likeness.values(), default=0)
        fits = [fit for order in orders if likeness[order] == likest and (fit := fitter.fit(order, group))]
        most = max((fit.shared for fit in fits), default=0)
        fits = [fit for fit in fits if fit.shared == most]
        own = sheet.orders(entry for entry in sheet.entries if entry.clause or not entry.corrects)
        wanted = [part for part in parts if not part.rejected]
        is_of_its_own = any(fit.order in own for fit in fits) or any(fitter.has_all(order, wanted) for order in own)
        return [] if is_of_its_own or (own and not most) else fits

    def _described(self, parts: Sequence[Part]) -> list[Order]:
        return [order for order in self._sheet.earlier() if self._fitter.has_all(order, parts)]

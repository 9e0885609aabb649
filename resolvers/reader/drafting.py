"""Has the rulebook make a clause's orders, and make them again at the end if they depend on the others."""

import re

from msgspec.structs import replace

from resolvers.orders import Order, Verdict
from resolvers.reader.additions import moves_beside
from resolvers.reader.amendments import Draft
from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.doubts import Doubts
from resolvers.reader.limits import LARGEST_NUMBER, excerpt
from resolvers.reader.phrasing import Context, Unclear
from resolvers.reader.sheet import Entry, Sheet
from resolvers.reader.vocabulary import HOLD, PASS, Role

_OUTRIGHT = re.compile(r"pass|skip|sit|no orders|from me|no moves and", re.IGNORECASE)


def drafts_of(clause: Clause, context: Context, words: str) -> list[Draft]:
    orders = context.situation.rules.phrasing.make(clause, context)
    if clause.qualifier and (orders or context.open_ended):
        why = f"Turnpost cannot act on the words “{excerpt(clause.qualifier)}”."
        raise Unclear(why, "Send the order again without them, and give each number and name outright.", firm=True)
    if orders and clause.unclear:
        raise Unclear(clause.unclear, "Write one order for each.")
    if orders and max(clause.goods.count or 0, clause.gold or 0) > LARGEST_NUMBER:
        raise Unclear(f"Turnpost reads no number above {LARGEST_NUMBER:,}.", "Check the number.")
    slips = [f"read “{slip.text}” as {slip.value}" for slip in clause.slips() if slip.value]
    if misheard := clause.goods.misheard:
        slips.append(f"read “{misheard.text}” as {misheard.sense.number}")
    guess = "; ".join(dict.fromkeys(filter(None, (*slips, clause.guess, *context.guesses))))
    return [Draft(order, excerpt(words), guess, clause.adds) for order in orders]


def legal_orders(clause: Clause, context: Context) -> list[Order]:
    """Those that it would give and the rules allow, after the orders that the message has given so far."""
    return [order for order, verdict in _verdicts(clause, context) if not verdict.fault]


def is_legal(clause: Clause, context: Context) -> bool:
    return bool(legal_orders(clause, context))


def is_forbidden(clause: Clause, context: Context) -> bool:
    """Whether it would give orders, and the rules would allow none of them even by itself."""
    verdicts = _verdicts(clause, replace(context, before=()))
    return bool(verdicts) and all(verdict.fault for _, verdict in verdicts)


def _verdicts(clause: Clause, context: Context) -> list[tuple[Order, Verdict]]:
    try:
        orders = [draft.order for draft in drafts_of(clause, replace(context, guesses=[]), "")]
    except Unclear:
        return []
    verdicts = context.situation.verdicts([*context.before, *orders]) if orders else []
    return list(zip(orders, verdicts[len(context.before) :], strict=True))


def read_open_ends_again(sheet: Sheet, doubts: Doubts, reserve: int) -> None:
    """Only when all the other orders are known can "the rest" be counted."""
    for at, entry in enumerate(sheet.entries):
        if entry.clause and entry.context and entry.context.open_ended:
            before, after = sheet.orders(sheet.entries[:at]), sheet.orders(sheet.entries[at + 1 :])
            before += moves_beside(entry, sheet) if entry.clause.adds else []
            context = replace(entry.context, before=before, after=after, earlier=sheet.earlier(), guesses=[])
            context.reserve = reserve
            replaces = entry.drafts[0].replaces if entry.drafts else None
            try:
                doubts.check_remainder(entry.clause)
                entry.drafts = [replace(d, replaces=replaces) for d in drafts_of(entry.clause, context, entry.words)]
            except Unclear as unclear:
                entry.drafts = []
                doubts.add(entry.words, unclear)


def drop_passes_in_passing(sheet: Sheet, doubts: Doubts) -> None:
    """Beside other orders, "nothing to do" is a remark."""
    if (last := next((entry for entry in reversed(sheet.entries) if entry.drafts), None)) and _is_a_firm_pass(last):
        _give_way_to(last, sheet, doubts)
    acts = [(entry, sheet.gist(draft.order).acts) for entry in sheet.entries for draft in entry.drafts]
    is_queried = any(not doubt.clause.muses and doubt.clause.mood is not Mood.MISDATED for doubt in doubts.raised)
    gives_orders = any(not found & {PASS, HOLD} for _, found in acts)
    passes = [entry for entry, found in acts if PASS in found and entry.clause]
    for entry in passes if is_queried or gives_orders else passes[1:]:
        entry.drafts = []
    if gives_orders:  # and an earlier message's pass is no longer so
        for order in filter(lambda order: order.plain() == PASS, sheet.earlier()):
            sheet.withdraw(order)


def _is_a_firm_pass(entry: Entry) -> bool:
    """As "I pass" and "no orders from me this turn" are, and the end of "Moves: no orders" is not."""
    clause = entry.clause
    if clause is None or PASS not in clause.acts or clause.joints & {Role.COLON, Role.DASH, Role.AND}:
        return False
    is_outright = any(_OUTRIGHT.search(verb.text) for verb in clause.verbs)
    return is_outright and bool(clause.marks & {Role.WE, Role.ME, Role.NOW} or "me" in entry.words.split())


def _give_way_to(passing: Entry, sheet: Sheet, doubts: Doubts) -> None:
    """What a player toyed with before passing was talk. What they seemed to order is asked about."""
    doubts.take_for_talk()
    for entry in sheet.entries:
        if entry is not passing and any(not sheet.gist(d.order).acts & {PASS, HOLD} for d in entry.drafts):
            doubts.add(entry.words, Unclear("The message goes on to pass.", "Send the order again if you want it."))
            entry.drafts = []

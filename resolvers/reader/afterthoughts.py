"""The few words after an order that show it was not meant as it stands: "Nah.", "…, er, 3"."""

import re
from collections.abc import Sequence
from itertools import accumulate, takewhile

from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.goods import Goods
from resolvers.reader.phrasing import Focus
from resolvers.reader.sheet import Sheet
from resolvers.reader.vocabulary import MOVE, Role, Tense, spelled_out

_NO = """no, not, nah, nope, never, nvm, kidding, joking, joke, psych, if, disregard, ignore, cancel, cancelled,
    canceled, withdrawn, deleted, void, old, wrong"""
_WORDS_FOR_NO = frozenset(spelled_out(_NO))
_CURT_WORDS = _WORDS_FOR_NO.union(spelled_out("as, mind, game, then, again, just, only, ha, haha, lol, oh, oops"))
_UNSETTLED = frozenset({"undecided", "provisional", "provisionally", "tentative", "tbc", "tbd"})
_REJECTIONS = frozenset(
    spelled_out("""[it's|that's|costs|far] too (risky|dangerous|expensive|dear|costly|far|early|soon|strong),
    costs too much, (bad|silly) idea, no (way|chance), on hold, tempting, n/a, you must be joking, over my dead body,
    [i|i've] decided (against|against it|not to), (would|i'd|we'd|i would|we would|it would) (lose|fail),
    [it|that] would be (suicide|madness|a mistake)""")
)
_LAST_REMARK = re.compile(r" [-–—] ([^-–—]{1,40}?)[.!]?$")
_RIDERS = [
    set(words.split()) for words in spelled_out("maybe, perhaps, possibly, next (turn|year), not this (turn|year)")
]
_OUTCOMES = frozenset(
    spelled_out("loses, fails, wins, suicide, madness, pointless, unaffordable, denied, vetoed, negative")
)
_OF_SUMS = frozenset(
    {Role.TOTAL, Role.LEFT, Role.TREASURY, Role.FIGURE, Role.GOLD, Role.EACH, Role.LATER, Role.EARLIER}
)
_LARGEST_COUNT = 12  # a larger number on its own is a sum or a date


def is_curt_refusal(clause: Clause) -> bool:
    """Whether it ends a sentence that says "no", or "only joking", and nothing else."""
    if Role.REFUSAL in clause.marks and clause.marks <= {Role.REFUSAL, Role.WE} and not clause.joints:
        return clause.is_last and not (clause.has_objects or clause.verbs)
    return clause.is_last and clause.wording <= _CURT_WORDS and bool(clause.wording & _WORDS_FOR_NO)


def is_a_bare_cancel(clause: Clause) -> bool:
    """As the last word of "2 guards to Kent - done, ignore" is."""
    return clause.is_last and clause.marks == {Role.CANCEL} and len(clause.phrases) == 1


def leaves_it_open(clause: Clause) -> bool:
    """As "(provisional)" and "I'll confirm tomorrow" do."""
    is_unsettled = clause.wording >= {"sure", "yet"} or ("confirm" in clause.wording and Role.WILL in clause.marks)
    return not (clause.names or clause.goods.kind) and (is_unsettled or bool(clause.wording & _UNSETTLED))


def is_a_bare_rider(clause: Clause) -> bool:
    """As "Maybe." and "Not this turn though." are."""
    return clause.is_last and clause.wording - {"though", "but"} in _RIDERS


def starts_something_else(clause: Clause) -> bool:
    """As "starting over at a new job" does. It must not cost a player all of their orders."""
    is_placed = any(phrase.led_by is Role.IN for phrase in clause.phrases[1:2])
    is_narrowed = "everything" in clause.wording and bool(clause.names)  # "scrap everything with Lot in it"
    return is_narrowed or (is_placed and "starting" in clause.wording and bool(clause.goods.stranger))


def trims_the_number(clause: Clause, words: str, sheet: Sheet) -> bool:
    """Whether unclear words settle for fewer than the latest order has: "so only send two", "2 then"."""
    goods = clause.goods
    if not goods.count or clause.names or clause.adds or goods.stranger or clause.mood is not Mood.ORDER:
        return False
    if not all(phrase.goods or phrase.head.role is Role.VERB for phrase in clause.phrases):
        return False
    settles = bool(clause.wording & {"only", "just"}) or words.casefold().rstrip(".!").endswith(" then")
    return settles and _is_fewer(goods, sheet)


def finds_fewer_enough(clause: Clause, sheet: Sheet) -> bool:
    """As "1 will do" and "two is plenty" do, after an order for more."""
    goods, wording = clause.goods, clause.wording
    suffices = wording >= {"will", "do"} or (Role.IS in clause.marks and wording & {"enough", "plenty"})
    if not (suffices and goods.count and clause.is_last) or clause.names or clause.verbs or goods.stranger:
        return False
    if wording & {"not", "n't", "home", "there", "behind"} or clause.mood is not Mood.ORDER:
        return False
    return _is_fewer(goods, sheet)


def _is_fewer(goods: Goods, sheet: Sheet) -> bool:
    """Whether they are fewer of what the latest order has."""
    if not (orders := sheet.latest_orders()):
        return False
    ordered = sheet.gist(orders[-1]).goods
    return goods.kind in ("", ordered.kind) and (goods.count or 0) < (ordered.count or 0)


def reverses_a_payment(clause: Clause, sheet: Sheet) -> bool:
    """As the last words of "Lot's tribute is 3 gold, from me" do."""
    gists = [sheet.gist(order) for order in sheet.latest_orders()]
    is_paid_by_him = any(gist.gold and gist.player and gist.player.led_by is Role.FROM for gist in gists)
    return is_paid_by_him and clause.wording == {"from", "me"}


def gives_him_a_sum(clause: Clause) -> bool:
    """As "Lot only gets 3" does."""
    is_a_sum = (clause.gold or clause.goods.count) and not (clause.goods.kind or clause.goods.stranger)
    return bool(clause.theirs and clause.verbs and is_a_sum)


def speaks_of_a_dealing(clause: Clause, sheet: Sheet) -> bool:
    """Whether the latest order is with "him", as in "he does not deserve it", or passes gold with one that it names."""
    dealings = [gist for gist in map(sheet.gist, sheet.latest_orders()) if gist.player]
    return any(Role.HE in clause.marks or (gist.gold and gist.names & clause.names) for gist in dealings)


def gives_another_number(clause: Clause, sheet: Sheet) -> bool:
    """Whether it ends in a number that counts nothing, and that neither the latest order nor its price explains."""
    goods, orders = clause.goods, sheet.latest_orders()
    if not (orders and goods.count and goods.count <= _LARGEST_COUNT) or goods.kind or goods.stranger or goods.more:
        return False
    if clause.names or clause.marks & _OF_SUMS or clause.mood is not Mood.ORDER:
        return False
    last = clause.phrases[-1]
    if last.goods is None or clause.unknown > (last.led_by is Role.TO) or (goods.definite and not goods.pronoun):
        return False
    if clause.verbs or last.led_by not in (None, Role.TO) or "minus" in clause.wording:
        return False
    is_a_pronoun = goods.count == 1 and len(clause.phrases) > 1 and not last.led_by  # "that is a good one"
    return not is_a_pronoun and goods.count not in _explained(sheet)


def alters_the_journey(clause: Clause, focus: Focus) -> bool:
    """Whether unclear words after a move are still about it: "…and keep going to Essex", "the boat carries them"."""
    if focus.act != MOVE or clause.mood is not Mood.ORDER or clause.goods.counted or clause.origin:
        return False
    is_afresh = clause.goods.kind or clause.source or Role.WE in clause.marks or not (clause.joints or clause.has_goods)
    goes_further = clause.destination is not None and not is_afresh
    return goes_further or bool(clause.wording & {"road", "route", "carrying", "carries"})


def speaks_of_a_carrier(clause: Clause, sheet: Sheet, carriers: frozenset[str]) -> bool:
    """Whether words after a march overland give a boat a part in it that we did not follow."""
    gists = [sheet.gist(order) for order in sheet.latest_orders()]
    overland = any(gist.destination and not gist.means and gist.goods.kind not in carriers for gist in gists)
    is_loose = clause.goods.kind in carriers and bool(clause.phrases[0].led_by) and not clause.names
    return overland and clause.mood is Mood.ORDER and (clause.means or is_loose) and not clause.destination


def ends_in_rejection(sentence: str, clauses: Sequence[Clause], sheet: Sheet) -> bool:
    """As "Storm Kent - too risky" does. In "…and no fort - too dear", the verdict is on what was not ordered."""
    remark = _LAST_REMARK.search(sentence[-50:])
    if not (remark and remark[1].casefold() in _REJECTIONS and sheet.latest and (ordered := sheet.latest.clause)):
        return False
    between = takewhile(lambda clause: Role.DASH not in clause.joints, (c for c in clauses if c.start >= ordered.end))
    return not any(clause.has_objects for clause in between)


def passes_a_verdict(clause: Clause, sheet: Sheet) -> bool:
    """As the last words of "6 guards to Kent: loses" and "2 guards to Kent went badly" do."""
    verb, subject = clause.phrases[0].head, sheet.latest and sheet.latest.clause
    if not subject or subject.verbs or subject.player:
        return False
    is_a_predicate = (
        not (clause.first_word or clause.phrases[0].led_by or clause.has_objects) and len(clause.phrases) > 1
    )
    if is_a_predicate and verb.role is Role.VERB:
        return verb.text == "remains" or (verb.sense.tense is Tense.PAST and clause.unknown > 0)
    is_curt = len(clause.phrases) == 1 and bool(clause.joints & {Role.COLON, Role.DASH})
    return is_curt and (verb.role is Role.REFUSAL or verb.text in _OUTCOMES)


def _explained(sheet: Sheet) -> set[int]:
    situation, orders = sheet.situation, sheet.orders()
    costs = [verdict.cost for verdict in situation.verdicts(orders)]
    counts = [sheet.gist(order).goods.count or 0 for order in orders]
    totals = {0, *accumulate(costs)}
    gold = situation.view.gold.get(situation.player, 0)
    return {counts[-1], sum(counts[-2:]), *costs, *totals, *(gold - total for total in totals)}

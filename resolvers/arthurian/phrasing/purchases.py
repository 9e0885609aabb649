"""Orders to buy and to hire."""

from collections.abc import Sequence
from itertools import pairwise

from events.wording import counted, plural
from resolvers.arthurian.orders import Buy, Hire
from resolvers.arthurian.phrasing.remarks import is_a_purchase
from resolvers.arthurian.phrasing.vocabulary import LEVYING_VERBS
from resolvers.arthurian.settings import CASTLE, GALLEY, JESTER, KNIGHT, PRICES
from resolvers.orders import Order
from resolvers.reader.clauses import Clause
from resolvers.reader.english import ALL, HALF, MOST, REST
from resolvers.reader.phrases import Slot
from resolvers.reader.phrasing import Context, Unclear, either
from resolvers.reader.vocabulary import BUY, GIVE, MOVE, WANT, Role

_FUNDS = frozenset({"money", "gold", "cash", "coin", "coins", "funds", "anything", "whatever", "what"})
_LEFT_OVER = frozenset({"remains", "remain", "rests", "stays", "left", "still", "else", "over", "leftover", "spare"})
_SUMS = frozenset({Role.TOTAL, Role.LEFT, Role.TREASURY})


def purchase(clause: Clause, context: Context) -> Sequence[Order]:
    kind = _kind(clause, context)
    if not kind or not is_a_purchase(clause, context, kind):
        return []
    if kind == JESTER:
        if clause.marks & {Role.EVERYWHERE, Role.EACH} and clause.gold is None and not clause.marks & {Role.FIGURE}:
            raise Unclear("Jesters are hired for the whole kingdom, and not for each realm.", "Give the number in all.")
        return [Hire(_count(clause, context, Hire(1), kind))]
    ends = {token.value for token in (clause.origin, clause.goods.place, clause.at, *clause.places) if token}
    if clause.means or (clause.source and clause.destination) or len(clause.places) > 1 or len(ends) > 1:
        raise Unclear("This reads as a purchase and a move in one.", "Write them as two orders.")
    if any(one.head is clause.at and other.slot is Slot.PLACE for one, other in pairwise(clause.phrases)):
        raise Unclear("It names more than one realm.", "Write one order for each.")
    if _repeats(clause, context):
        model = [order for order in context.before if isinstance(order, Buy) and order.place == context.focus.place]
        return [Buy(order.count, order.kind, _place(clause, context, kind)) for order in model]
    if (
        Role.EVERYWHERE in clause.marks
        and not clause.source
        and (clause.goods.count or clause.goods.single or kind == CASTLE)
    ):
        realms = context.situation.view.places_of(context.situation.player)
        lacking = [realm for realm in realms if not context.situation.view.count(context.situation.player, kind, realm)]
        is_for_the_lacking = bool(clause.wording & {"not", "n't", "hasn't", "haven't", "lacks", "without"})
        return [Buy(clause.goods.count or 1, kind, realm) for realm in (lacking if is_for_the_lacking else realms)]
    place = _place(clause, context, kind)
    return [Buy(_count(clause, context, Buy(1, kind, place), kind), kind, place)]


def _kind(clause: Clause, context: Context) -> str:
    """What is bought. "2 in Gwent" buys more of what was last spoken of."""
    goods, focus, heading = clause.goods, context.focus, context.heading
    if goods.kind or (heading.goods.kind and goods.counted and not clause.marks & _SUMS):
        replace_galleys = "replacements" in clause.wording and focus.kind == GALLEY and goods.kind == KNIGHT
        return GALLEY if replace_galleys and "knights" not in clause.wording else goods.kind or heading.goods.kind
    if _repeats(clause, context):
        return focus.kind
    if clause.source and any(verb.text.casefold().startswith("fortif") for verb in clause.verbs):
        context.guesses.append("took fortifying to mean a castle")
        return CASTLE
    if goods.count and any(verb.text.casefold().startswith(LEVYING_VERBS) for verb in clause.verbs):
        context.guesses.append("took that to mean knights")
        return KNIGHT
    if (
        goods.count
        and focus.kind == JESTER
        and not clause.source
        and any(v.text.casefold() == "hire" for v in clause.verbs)
    ):
        return JESTER
    buys = BUY in clause.acts or (BUY in heading.acts and not clause.verbs and not clause.unknown)
    own = (
        clause.source is not None and context.situation.view.owners.get(clause.source.value) == context.situation.player
    )
    if not (buys or own or focus.act == BUY or not clause.source) or "happiness" in clause.wording:
        return ""
    if focus.kind and _continues(clause, context, buys):
        return focus.kind
    if (named := focus.remark.goods.kind or focus.kind) and _stands_for_a_noun(clause, context, named):
        context.guesses.append(f"took that to mean {plural(named)}")
        return named
    listed = goods.count and clause.at and clause.unknown <= 1 and not clause.marks & {Role.IS, Role.HAS, *_SUMS}
    counted_only = goods.count and clause.unknown <= 2 and any(v.text.casefold() != "spend" for v in clause.verbs)
    if listed or (buys and (clause.source or counted_only)):
        raise Unclear("It does not say what to buy.", "Name the unit, as in “buy 2 knights in Kent”.")
    return ""


def _stands_for_a_noun(clause: Clause, context: Context, kind: str) -> bool:
    """As the number does in "I need a castle, so build one" and "the knights go, and I buy 3 to replace them"."""
    goods, remark = clause.goods, context.focus.remark
    repeats = context.focus.near and Role.COLON in clause.joints and clause.at and Role.EARLIER in remark.marks
    asks = goods.more or clause.acts & {BUY, WANT} or clause.marks & {Role.NOW, Role.PLEASE} or repeats
    fits = kind == KNIGHT or (kind == remark.goods.kind and not remark.theirs and not remark.goods.definite)
    is_another_thing = goods.stranger or clause.gold or (goods.definite and "this" in clause.wording)  # "this one"
    return bool(goods.count and asks and fits) and not (is_another_thing or clause.unknown > (BUY in clause.acts))


def _continues(clause: Clause, context: Context, buys: bool) -> bool:
    goods, focus = clause.goods, context.focus
    new = goods.new or Role.NEW in clause.marks
    if focus.kind == JESTER and clause.source:  # they are in no place
        return False
    if not goods.counted or (focus.act == MOVE and not clause.verbs and not new):
        return False
    if (
        goods.count
        and not (focus.act or focus.count or clause.unknown)
        and ((focus.kind == JESTER and not focus.place) or clause.at)
    ):
        return True  # "I need jesters. Five, please."
    is_wanted = BUY in clause.acts or new or (goods.more and WANT in clause.acts)
    if (focus.kind == KNIGHT or goods.more) and goods.count and is_wanted and clause.unknown <= new:
        return True
    if (
        focus.kind != KNIGHT and focus.act != BUY and not focus.near and not goods.new
    ):  # a galley spoken of in passing is no guide
        return False
    close = focus.near or clause.verbs or goods.more or clause.at
    follows = (focus.act == BUY or goods.pronoun) and not clause.unknown and close
    return bool(((clause.source or Role.THERE in clause.marks) and (buys or follows)) or (goods.more and clause.verbs))


def _repeats(clause: Clause, context: Context) -> bool:
    """As in "and the same in Gwent"."""
    echoes = Role.TOO in clause.marks and not clause.has_goods and not clause.unknown
    return echoes and clause.source is not None and context.focus.act == BUY


def _place(clause: Clause, context: Context, kind: str) -> str:
    situation = context.situation
    own = situation.view.places_of(situation.player)
    if token := clause.source or clause.destination or context.heading.at:
        return context.name(token)
    focus = context.focus
    if Role.THERE in clause.marks and (focus.destination or focus.place):
        only_mentioned = focus.destination not in own and (focus.act != MOVE or not focus.near)
        return (focus.place or focus.destination) if only_mentioned else (focus.destination or focus.place)
    named = any(phrase.led_by is Role.IN and phrase.slot is Slot.WORD for phrase in clause.phrases)
    fitting = [place for place in own if kind != GALLEY or situation.rules.map.seas_by[place]]
    if clause.goods.more and not named:
        bought = {o.place for o in (*context.earlier, *context.before) if isinstance(o, Buy) and o.kind == kind}
        fitting = sorted(bought) or fitting
    replaces = Role.REPLACING in clause.marks or any(
        p.head.text.casefold().startswith(("replac", "refill")) for p in clause.phrases
    )
    resumes = not clause.goods.kind and kind == focus.remark.goods.kind
    goes_with_it = "ditto" in clause.wording or (clause.goods.pronoun and GIVE in clause.acts)
    if focus.place in fitting and (
        replaces or resumes or goes_with_it or (clause.goods.more and focus.near and focus.destination not in own)
    ):
        fitting = [focus.place]
    if len(fitting) == 1 and not named:
        context.guesses.append(f"took the place to be {fitting[0]}")
        return fitting[0]
    raise Unclear(f"It does not name a realm to buy the {plural(kind)} in.", f"Add the realm: {either(own)}.")


def _count(clause: Clause, context: Context, sample: Order, kind: str) -> int:
    goods = clause.goods
    if _repeats(clause, context) and context.focus.count:
        return context.focus.count
    if _gives_its_price(clause, context, kind):
        return 1
    if goods.count is not None:
        return _affordable(goods.count, kind) if _number_is_spent(clause) else _checked(clause, context, kind)
    if clause.gold is not None and (goods.plural or clause.gold < PRICES[kind]) and kind != CASTLE:
        return _affordable(clause.gold, kind)
    if goods.amount == REST and goods.single:  # "I buy other galley"
        return 1
    is_all = goods.amount == ALL and (BUY in clause.acts or kind == JESTER)
    if goods.amount in (MOST, REST) or is_all or (goods.plural and not goods.amount and _names_what_is_left(clause)):
        count = _affordable(_gold_left(context, sample) - goods.spare, kind)
        context.guesses.append(f"the gold left pays for {counted(count, kind)}")
        return count
    if goods.amount == HALF and any(phrase.head.role is Role.GOLD for phrase in clause.phrases):
        return _affordable(context.situation.view.gold[context.situation.player] // 2, kind)
    if not goods.amount and (kind == CASTLE or goods.single):
        return 1
    raise Unclear(f"It does not say how many {plural(kind)}.", "Give a number, or say “as many as I can afford”.")


def _names_what_is_left(clause: Clause) -> bool:
    """In words of its own: "with the money that remains", "anything still in the kitty"."""
    return bool(clause.wording & _FUNDS and clause.wording & _LEFT_OVER)


def _number_is_spent(clause: Clause) -> bool:
    """As in "9 of my 11 gold on jesters", where it stands well apart from the units."""
    if not (named := [phrase for phrase in clause.phrases if phrase.goods]):
        return False
    is_a_part = named[0].head.role is Role.THEM and named[0].start < named[0].head.start  # "spend 6 of it"
    if clause.goods.amount == MOST and named[-1].led_by is Role.ON and len(named) > 1:  # "9 of what remains on"
        return True
    is_a_part |= clause.gold is not None and clause.goods.amount == MOST
    is_a_sum = is_a_part or named[0].head.role is Role.NUMBER
    return len(named) > 1 and is_a_sum and named[-1].led_by in (Role.ON, Role.TO) and named[-1].head.role is Role.UNIT


def _checked(clause: Clause, context: Context, kind: str) -> int:
    """A number apart from the units, and more than the whole treasury could buy, is some other figure."""
    count = clause.goods.count or 0
    most = 1 if kind == CASTLE else context.situation.view.gold[context.situation.player] // PRICES[kind]
    is_beside = any(p.head.role is Role.UNIT and p.goods and p.goods.count == count for p in clause.phrases)
    may_be_a_price = kind == CASTLE and (clause.goods.single or clause.phrases[-1].head.role is Role.NUMBER)
    if count > max(most, 1) and (not is_beside or may_be_a_price):
        raise Unclear(f"It is not clear whether the {count} is a number of {plural(kind)}.", "Name the unit.")
    return count


def _gives_its_price(clause: Clause, context: Context, kind: str) -> bool:
    """As "castle Kent 7" does, and "knight Kent 4" in a message that adds up its costs."""
    if clause.goods.count != PRICES[kind] or not clause.goods.single:
        return False
    if kind == CASTLE or not _number_comes_last(clause):
        return kind == CASTLE  # no realm has room for seven
    if context.keeps_accounts:
        context.guesses.append(f"took the {PRICES[kind]} for its price")
    elif kind != JESTER:
        raise Unclear(f"The {PRICES[kind]} could be a number of {plural(kind)} or a price.", "Put the number first.")
    return context.keeps_accounts


def _number_comes_last(clause: Clause) -> bool:
    """After a single unit and its place, and with no "x" to make a count of it."""
    last = clause.phrases[-1]
    is_a_count = last.head.role is not Role.NUMBER or last.head.multiplies
    return clause.goods.single and not is_a_count and (clause.source is not None or clause.goods.kind == JESTER)


def _affordable(gold: int, kind: str) -> int:
    if gold < PRICES[kind]:
        raise Unclear(f"A {kind} costs {PRICES[kind]} gold, and there is only {max(gold, 0)}.", "Spend less elsewhere.")
    return gold // PRICES[kind]


def _gold_left(context: Context, sample: Order) -> int:
    """After every other purchase that will stand."""
    situation, others = context.situation, context.others()
    replaced = {order.topic() for order in (*others, sample)}
    orders = [*(order for order in context.earlier if order.topic() not in replaced), *others]
    spent = sum(verdict.cost for verdict in situation.verdicts(orders))
    return situation.view.gold.get(situation.player, 0) - spent - context.reserve

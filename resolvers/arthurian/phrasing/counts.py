"""How many units a move is for, when the words give no number: "all", "the rest", "them"."""

from fractions import Fraction

from events.wording import counted, plural
from resolvers.arthurian.phrasing.forces import Forces, drawn
from resolvers.reader.clauses import Clause
from resolvers.reader.english import ALL, BOTH, HALF, MOST, REST
from resolvers.reader.phrasing import Context, Unclear
from resolvers.reader.vocabulary import BUY, MOVE, Role


def moving_count(clause: Clause, forces: Forces, kind: str, origin: str) -> int:
    context, goods = forces.context, clause.goods
    there = forces.all[origin, kind]
    if goods.single and (goods.count or 0) > max(there, 1) + 1 and goods.noun and len(goods.noun.text) > 3:
        raise Unclear(f"It is not clear whether the {goods.count} is a number of {plural(kind)}.", "Check the number.")
    if (stated := _stated_count(clause, forces, kind, origin)) is not None:
        return stated
    if goods.amount not in ("", ALL, REST, MOST) or (not goods.amount and there > 1 and _is_vague(clause, context)):
        why = f"It does not say how many of the {counted(there, kind)} in {origin} are to go."
        raise Unclear(why, "Give a number.")
    if not goods.amount:  # "the Kent knights" are those who are there already
        there = forces.started[origin, kind] or there
    count = there - drawn(context.others(), kind, origin) - goods.spare
    if count < 1:
        raise Unclear(f"You have no {plural(kind)} in {origin} that are free to go.", "Check where they start.")
    if goods.amount != ALL or forces.bought[origin, kind]:
        context.guesses.append(f"took that to mean {counted(count, kind)}")
    return count


def _stated_count(clause: Clause, forces: Forces, kind: str, origin: str) -> int | None:
    """The number that the words fix, whatever other orders there are."""
    goods, focus, there = clause.goods, forces.context.focus, forces.all[origin, kind]
    if goods.count is not None:
        return goods.count
    if forces.context.heading.goods.count and not clause.has_goods:  # under "One knight each:"
        return forces.context.heading.goods.count
    if goods.shares > 1:
        if there % goods.shares:
            raise Unclear(f"The {counted(there, kind)} in {origin} cannot be shared equally.", "Give the numbers.")
        return there // goods.shares
    if goods.amount == BOTH:
        return _both(clause, there, kind, origin)
    if goods.amount:
        part = there * (Fraction(1, 2) if goods.amount == HALF else goods.fraction or Fraction())
        return int(part) if part and part.denominator == 1 else None
    if goods.new or (focus.act == BUY and (goods.pronoun or not clause.has_goods)):
        return forces.bought[origin, kind] or None
    is_the_same_group = focus.near and focus.kind == kind and focus.place in ("", origin)
    shares_a_subject = Role.AND in clause.joints and is_the_same_group and not clause.has_goods
    if (goods.pronoun or shares_a_subject) and not focus.act:
        return focus.count
    if goods.single and goods.definite and there > 1:
        forces.context.guesses.append(f"moved one of the {plural(kind)} there")
    return 1 if goods.single else None


def _both(clause: Clause, there: int, kind: str, origin: str) -> int:
    """One will do if the other may start elsewhere: "the Kent and Essex galleys both sail"."""
    are_from_one_place = not clause.source or (clause.first_word == BOTH and clause.goods.place is not None)
    if there == 1 and clause.goods.plural and are_from_one_place:
        raise Unclear(f"You have only 1 {kind} in {origin}.", "Say where each is to start.", firm=True)
    return min(2, there) or 2


def _is_vague(clause: Clause, context: Context) -> bool:
    """As "send knights" is, and a bare "Tyne to York" after an order that gave a number."""
    if not clause.has_goods:
        return context.focus.near and (context.focus.act == MOVE or not clause.first_word)
    is_terse = clause.phrases[0].head.role in (Role.UNIT, Role.PLACE)  # "knights Kent to Essex"
    return clause.goods.plural and not clause.goods.definite and not is_terse

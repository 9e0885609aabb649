"""Gold that passes between kings, and which way it goes."""

from resolvers.arthurian.orders import Pay, Receive
from resolvers.arthurian.phrasing.kings import HOW_MUCH, SAY_SO, king_meant
from resolvers.arthurian.phrasing.vocabulary import PAY, RECEIVE, TRIBUTE
from resolvers.orders import Order
from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.phrases import Slot
from resolvers.reader.phrasing import Context, Unclear
from resolvers.reader.vocabulary import BUY, GIVE, MOVE, WANT, Role, Tense

_WHO_PAYS = Unclear("It does not say who pays whom.", "Write “pay 2 gold to Lot” or “receive 2 gold from Lot”.")


def tribute(clause: Clause, context: Context, acts: frozenset[str]) -> Order | None:
    named = bool(acts & {PAY, RECEIVE, TRIBUTE})
    is_haggled = _meets_a_demand(clause, acts, context.focus.remark)
    is_his = clause.player is not None and clause.player.led_by is Role.FROM
    is_got = is_his and [verb.text.casefold() for verb in clause.verbs] in (["get"], ["getting"])  # "I get 5 off Lot"
    counts_gold = named or GIVE in acts or is_haggled or (is_got and not clause.goods.definite)
    amount = clause.gold if clause.gold is not None else clause.goods.count if counts_gold else None
    amount = amount if amount is not None else _sum_just_named(clause, acts, context)
    sends = any(verb.value == MOVE and not verb.sense.aimed for verb in clause.verbs) and not _is_accounting(clause)
    is_put_by = clause.marks & {Role.TREASURY, Role.LEFT} and not (named or clause.player)
    if is_put_by or not (named or clause.player or clause.gold) or (GIVE in acts and Role.WONDER in clause.marks):
        return None
    if amount is None or (clause.goods.stranger and clause.gold is None):
        if acts == {PAY} and clause.is_imperative and "that" in clause.wording and context.focus.remark.gold:
            raise Unclear(*HOW_MUCH)  # "I owe somebody 4 gold, so pay that"
        if not (clause.goods.pronoun and any(isinstance(order, Pay | Receive) for order in context.before)):
            _ask_for_the_sum(clause, acts, is_anyone_meant=bool(context.focus.player) or context.focus.act != BUY)
        return None
    if (not clause.player and not named and not (GIVE in acts or sends)) or (
        clause.goods.stranger and not clause.player
    ):
        return None
    if (incoming := _comes_in(clause, acts)) is None:
        return None
    if clause.unknown > 3 or (clause.unknown > 1 and not clause.verbs):
        raise Unclear("It is not clear whether this is an order.", SAY_SO)
    return (Receive if incoming else Pay)(king_meant(clause, context), amount)


def _sum_just_named(clause: Clause, acts: frozenset[str], context: Context) -> int | None:
    """As in "I promised Lot 3 gold, so pay him"."""
    debt = context.focus.remark
    is_owed = debt.first_word.endswith(" promised") and debt.mood is Mood.ORDER and not debt.unknown
    pays_him = acts == {PAY} and Role.HE in clause.marks and not (clause.theirs or clause.unknown or clause.has_goods)
    if not (is_owed and pays_him and context.focus.near and Role.SO in clause.joints and debt.gold):
        return None
    context.guesses.append(f"took the sum to be the {debt.gold} gold that you promised")
    return debt.gold


def _is_accounting(clause: Clause) -> bool:
    """As "coming to 23 gold", "22 gold to play with" and "I carry 2 gold forward" are."""
    is_led = any(p.slot in (Slot.GOLD, Slot.VERB) and p.led_by is Role.TO for p in clause.phrases)
    return (is_led and "send" not in clause.wording) or "forward" in clause.wording


def _comes_in(clause: Clause, acts: frozenset[str]) -> bool | None:
    """By its verb and prepositions. None if no gold passes either way."""
    led_by = clause.player.led_by if clause.player else None
    if _is_relayed(clause):
        raise _WHO_PAYS
    if clause.theirs and not (acts == {RECEIVE} and _is_his_gold(clause)):
        offers = any(verb.text.casefold().startswith(("offer", "want", "demand", "need")) for verb in clause.verbs)
        gets = Role.ME not in clause.marks and (
            acts == {WANT} or _receives(clause) or (not acts and _is_granted(clause))
        )
        is_for_me = Role.ME in clause.marks or clause.wording >= {"my", "way"}
        if offers or not (gets or (clause.verbs and (is_for_me or TRIBUTE in acts))):
            return None
        return not gets and not acts & {RECEIVE, WANT}
    if _is_his_to_give(clause) or led_by in (Role.FROM, Role.BY) or (RECEIVE in acts and led_by is not Role.TO):
        return True
    if (_is_his_gold(clause) and PAY not in acts and "back" not in clause.wording) or _pays_me(clause):
        return True
    gives = acts & {PAY, GIVE, MOVE} and (clause.player or Role.ME not in clause.marks)
    if led_by in (Role.TO, Role.FOR) or _is_given_it(clause) or gives:
        return False
    raise _WHO_PAYS


def _is_relayed(clause: Clause) -> bool:
    """As in "the king bids me say that he will pay Lot 3", where nothing is paid to the "me"."""
    parts = [p.head.role for p in clause.phrases if p.head.role in (Role.ME, Role.HE, Role.VERB) or p is clause.player]
    return parts[-4:] == [Role.ME, Role.HE, Role.VERB, Role.PLAYER] and not (clause.player and clause.player.led_by)


def _is_his_gold(clause: Clause) -> bool:
    """As in "Lot's 3 gold" and "Lot's tribute", and not "Lot's treasury"."""
    for king, _, thing in zip(clause.phrases, clause.phrases[1:], clause.phrases[2:], strict=False):
        if king.slot is Slot.PLAYER and Role.POSSESSIVE in clause.marks:
            return thing.slot is Slot.GOLD or thing.head.value in (TRIBUTE, GIVE)
    return False


def _pays_me(clause: Clause) -> bool:
    """As in "it is Lot who is paying me 3 gold"."""
    parts = [p.head.role for p in clause.phrases if p.slot in (Slot.PLAYER, Slot.VERB) or p.head.role is Role.ME]
    return parts == [Role.PLAYER, Role.VERB, Role.ME] and Role.WE not in clause.marks and PAY in clause.acts


def _is_given_it(clause: Clause) -> bool:
    """As in "bung Lot 3 gold": only a verb of giving has two objects."""
    slots = [phrase.slot for phrase in clause.phrases if not phrase.led_by]
    return slots[-3:] == [Slot.VERB, Slot.PLAYER, Slot.GOLD] and clause.verbs[-1].value == WANT


def _meets_a_demand(clause: Clause, acts: frozenset[str], remark: Clause) -> bool:
    """As the second sentence of "Lot wants 6 gold. He gets 2." does."""
    return clause.theirs and acts == {WANT} and bool(remark.gold) and Role.HAS not in remark.marks


def _is_granted(clause: Clause) -> bool:
    """As in "Lot can have 3 gold", and not "Lot can whistle for it"."""
    return (Role.CAN in clause.marks or clause.first_word == "let") and (not clause.unknown or "have" in clause.wording)


def _receives(clause: Clause) -> bool:
    is_paid = "be" in clause.wording and bool(clause.wording & {"paid", "given", "sent"})  # "Lot is to be paid"
    is_paid &= "by" not in clause.wording
    return is_paid or any(verb.text.casefold() in ("receive", "receives") for verb in clause.verbs)


def _is_his_to_give(clause: Clause) -> bool:
    """As in "I'll take the 4 gold Lot is offering", where the king is the subject of the last verb."""
    king = clause.player
    first = clause.verbs[0] if clause.verbs else None
    if not first or not (first.value in (WANT, RECEIVE) or first.text.casefold() in ("take", "takes", "taking")):
        return False
    return (
        king is not None
        and not king.led_by
        and any(v.value in (GIVE, PAY, MOVE) and v.start > king.start for v in clause.verbs[1:])
    )


def _ask_for_the_sum(clause: Clause, acts: frozenset[str], *, is_anyone_meant: bool) -> None:
    verb = clause.verbs[-1].text.casefold() if clause.verbs else ""
    if _speaks_of_paying(clause, acts):
        raise Unclear(*HOW_MUCH)
    is_an_idiom = (clause.goods.stranger and verb.startswith("owe")) or (clause.first_word, verb) == ("it", "pays")
    if clause.theirs or is_an_idiom:
        return
    pays = acts & {PAY, RECEIVE, TRIBUTE} or (GIVE in acts and clause.player and clause.player.head.role is Role.PLAYER)
    pays = pays or (acts & {GIVE, MOVE} and any(phrase.head.role is Role.GOLD for phrase in clause.phrases))
    if (
        pays
        and (clause.player or (clause.goods.pronoun and is_anyone_meant))
        and clause.unknown < (1 if acts == {GIVE} else 3)
        and (Role.IS not in clause.marks or _is_his_to_give(clause))
    ):
        raise Unclear(*HOW_MUCH)


def _speaks_of_paying(clause: Clause, acts: frozenset[str]) -> bool:
    """As "collect my tribute" and "Lot is sending me some gold" do, in a verb of paying and a word for what is paid."""
    verbs = [verb for verb in clause.verbs if verb.sense.tense in (Tense.BARE, Tense.PRESENT)]
    is_of_gold = TRIBUTE in acts or any(phrase.head.role is Role.GOLD for phrase in clause.phrases)
    if verbs and verbs[0].value == PAY and verbs[0].text.casefold() == "pay" and clause.player and not clause.theirs:
        return not clause.wording & {"visit", "back", "attention", "respects", "heed"}
    if not (verbs and is_of_gold) or clause.unknown > 1:
        return False
    if clause.theirs:
        return Role.ME in clause.marks and verbs[0].value in (PAY, GIVE, MOVE) and not verbs[0].text.startswith("offer")
    takes = verbs[0].value in (WANT, MOVE) and clause.player is not None and clause.player.led_by is Role.FROM
    return takes or (TRIBUTE in acts and verbs[0].value in (PAY, RECEIVE))

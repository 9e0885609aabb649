"""Signs that words which could be an order are only a musing: a supposition, an anecdote, another's notion.

A musing is never carried out. It is queried in a message with no orders, and passes for talk, with a
warning, in one that has some.
"""

from itertools import pairwise, takewhile

from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.phrases import Phrase, Slot
from resolvers.reader.vocabulary import WANT, Role, Tense

_APPROVING = frozenset({"suit", "preference", "prefer", "sensible", "wise", "useful", "handy", "help"})


def muses(clause: Clause, before: Clause | None) -> bool:
    if Role.MUSING in clause.marks:
        return True
    asks = any(p.head.role in (Role.PLEASE, Role.NOW) and _word(p) != "orders" for p in clause.phrases)
    if asks or clause.text or (Role.RULER in clause.marks and not (_is_reported(clause) or _is_long_past(clause))):
        return False
    if before and before.mood is Mood.DENIED and not clause.first_word and clause.phrases[0].led_by is Role.TO:
        return True  # "I am not rash enough to send"
    if before and before.muses and "would" in before.wording and clause.joints == {Role.AND} and clause.is_imperative:
        return True  # "a cautious man would stay at home and build"
    if before and ((before.muses and _goes_on(clause)) or _is_the_object_of_a_tale(before, clause)):
        return True
    signs = (_supposes, _weighs_a_deed, _recounts, _sets_a_scene, _was_so, _is_anothers_notion)
    return any(sign(clause) for sign in signs)


def approves(clause: Clause) -> bool:
    """Whether it speaks so well of a deed that the player may mean it: "3 guards in Kent would suit me"."""
    words = [_word(phrase) for phrase in clause.phrases]
    return bool(_APPROVING.intersection(words)) or ("is", "my") in pairwise(words)


def _word(phrase: Phrase) -> str:
    return phrase.head.text.casefold()


def _is_reported(clause: Clause) -> bool:
    """As in "the bards sing that the king sent"."""
    roles = [phrase.head.role for phrase in clause.phrases]
    ruler = next((at for at, role in enumerate(roles) if role in (Role.RULER, Role.PLAYER)), 0)
    return ruler > 1 and _word(clause.phrases[ruler - 1]) == "that" and roles[ruler - 2] is Role.UNKNOWN


def _is_long_past(clause: Clause) -> bool:
    """As in "in his youth the king had led 9 guards to Kent"."""
    pairs = pairwise(clause.phrases)
    return any(_word(one) == "had" and other.head.sense.tense is Tense.PAST for one, other in pairs)


def _goes_on(clause: Clause) -> bool:
    """Whether it has no subject of its own, and so shares that of the clause before."""
    follows = clause.joints == {Role.AND} and clause.phrases[0].slot is Slot.VERB
    return not clause.joints or (follows and (not clause.goods.kind or clause.verbs[0].sense.tense is Tense.PAST))


def _is_the_object_of_a_tale(before: Clause, clause: Clause) -> bool:
    """As in "I drew up a whole plan involving 3 guards" and "some were for buying", where no word parts the two."""
    is_past = any(phrase.head.narrates or _word(phrase) in ("was", "were") for phrase in before.phrases)
    is_cut_short = before.phrases[-1].head.role in (Role.UNKNOWN, Role.IS) and not before.goods.kind
    has_own_verb = any(phrase.slot is Slot.VERB and not phrase.led_by for phrase in clause.phrases)
    return is_past and is_cut_short and not (clause.first_word or has_own_verb)


def _was_so(clause: Clause) -> bool:
    """As in "plan A was 6 guards to Kent" and "I typed out an attack", where a past tense leads up to the order."""
    lead = list(takewhile(lambda p: p.slot is not Slot.VERB and not (p.goods and p.goods.kind), clause.phrases))
    if len(lead) == len(clause.phrases) or Role.HE in clause.marks:
        return False
    told = any(_word(one) in ("i", "we") and other.head.narrates for one, other in pairwise(lead))
    return told or any(_word(phrase) in ("was", "were") for phrase in lead)


def _supposes(clause: Clause) -> bool:
    """As "3 guards would cost 12" and "a braver man would march" do, and "I would like" does not."""
    at = next((at for at, phrase in enumerate(clause.phrases) if _word(phrase) in ("would", "'d")), None)
    if at is None:
        return False
    wishes = any(phrase.head.value == WANT for phrase in clause.phrases[at + 1 : at + 3])
    if clause.marks & {Role.WE, Role.HE}:  # "in a better world I would buy"
        is_set_up = any((p.goods and p.led_by) or p.head.role in (Role.UNKNOWN, Role.GOLD) for p in clause.phrases[:at])
        return (is_set_up or not clause.first_word) and not wishes
    is_request = (at == 0 and bool(clause.first_word)) or "obliged" in clause.wording  # "Would somebody move…"
    return not (wishes or is_request)


def _weighs_a_deed(clause: Clause) -> bool:
    """As in "building a fort in Kent is a waste"."""
    first = clause.phrases[0]
    is_gerund = first.slot is Slot.VERB and first.head.is_gerund and not first.led_by
    pairs = pairwise(clause.phrases[1:])
    return is_gerund and any(one.slot is not Slot.WORD and other.head.role is Role.IS for one, other in pairs)


def _recounts(clause: Clause) -> bool:
    """A past tense among strange words. The player's own character, as "he", may be telling this turn's orders."""
    verb = next((phrase for phrase in clause.phrases if phrase.slot is Slot.VERB), None)
    if verb is None or verb.head.sense.tense is not Tense.PAST or Role.HE in clause.marks:
        return False
    lead = clause.phrases[: clause.phrases.index(verb)]
    if any(phrase.goods and phrase.goods.kind for phrase in lead) or Role.WILL in clause.marks:
        return False  # "I want two guards sent"
    setting = takewhile(lambda phrase: phrase.head.role is not Role.WE, lead)  # or the subject, if it is not "I"
    is_a_diary = not lead and bool(clause.first_word) and clause.unknown > 1  # "Took the kids to a fort in Kent"
    return is_a_diary or any(phrase.head.role is Role.UNKNOWN for phrase in setting)


def _sets_a_scene(clause: Clause) -> bool:
    """As "three guards sat in the hall" does, by the tense of the verb that follows the units."""
    acts = any(one.goods and one.goods.kind and other.head.narrates for one, other in pairwise(clause.phrases))
    return acts and clause.unknown > 1 and not (clause.verbs or clause.destination or clause.origin)


def _is_anothers_notion(clause: Clause) -> bool:
    """As in "Lot is praying I move" and "I have led Lot to believe that I am"."""
    roles = [phrase.head.role for phrase in clause.phrases]
    if roles[:1] == [Role.PLAYER] and (Role.UNKNOWN, Role.ME) in pairwise(roles):  # "Lot is egging me on to"
        return any(phrase.slot is Slot.VERB and phrase.led_by is Role.TO for phrase in clause.phrases)
    if clause.firm_acts and clause.player and clause.verbs[-1].end < clause.player.start:  # "pay Lot the sum we said"
        return False
    subject = max((at for at, phrase in enumerate(clause.phrases) if phrase.head.role is Role.WE), default=0)
    lead = [phrase.head.role for phrase in clause.phrases[:subject]]
    if Role.PLAYER in lead and Role.UNKNOWN in lead and clause.verbs and not clause.phrases[0].led_by:
        lead = lead[:-1] if _word(clause.phrases[subject - 1]) == "that" else lead
        return lead[-1] is Role.UNKNOWN and Role.IS not in lead[-2:-1]
    return False

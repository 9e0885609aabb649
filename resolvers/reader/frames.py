"""The words around a verb may turn it from an order into a remark about one. What we cannot vouch for is queried."""

from collections.abc import Sequence
from itertools import pairwise

from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.english import ALL, REST
from resolvers.reader.phrases import Phrase, Slot
from resolvers.reader.vocabulary import HOLD, LOOSE_ACTS, MOVE, WANT, Role, Tense

# Words before "to cancel" that leave it meant.
COMPELLING = frozenset({"forced", "obliged", "forgot", "remember", "sure", "meant", "intended"})
_NOT_PAST = frozenset({"shall", "today"})


def is_hedged(clause: Clause, before: Clause | None) -> bool:
    is_personal = clause.first_word == "my" or (bool(clause.wording & {"me", "i", "myself"}) and clause.unknown < 3)
    if clause.text and (is_personal or "hereby" in clause.wording or not clause.verbs):  # "my preferred title is"
        return False
    if (
        _is_anothers_plan(clause)
        or _is_commented_on(clause)
        or _hangs_on_a_noun(clause)
        or _is_embedded(clause, before)
    ):
        return True
    verbs = [phrase for phrase in clause.phrases if phrase.slot is Slot.VERB]
    if len(verbs) > 1 and verbs[0].head.value == HOLD and verbs[1].led_by is Role.TO and Role.WE in clause.marks:
        del verbs[0]  # "I keep threatening to send"
    if len(verbs) > 1 and verbs[1].head.is_gerund and verbs[1].led_by in (Role.OF, Role.IN):
        return True  # "I draw the line at paying"
    verb = next(iter(verbs), None)
    return verb is not None and _is_badly_led(clause, verb, before)


def only_speaks_of_cancelling(clause: Clause) -> bool:
    """As "I wish I could cancel", "I am scared to cancel" and "somebody may cancel" do."""
    at = next(at for at, phrase in enumerate(clause.phrases) if phrase.head.role is Role.CANCEL)
    lead = [phrase.head.role for phrase in clause.phrases[:at]]
    is_an_infinitive = clause.phrases[at].led_by is Role.TO and lead[-1:] == [Role.UNKNOWN]
    is_framed = Role.MUSING in lead or is_an_infinitive or lead[-2:] == [Role.UNKNOWN, Role.CAN]
    return is_framed and not (Role.PLEASE in lead or clause.wording & COMPELLING)


def _hangs_on_a_noun(clause: Clause) -> bool:
    """As in "my order to move 2 guards never arrived" and "the word is that I am buying"."""
    for at, (one, other) in enumerate(pairwise(clause.phrases)):
        if one.head.text == "is that" and at and clause.unknown and not clause.marks & {Role.RULER, Role.PLEASE}:
            return True
        is_a_noun = one.slot is Slot.VERB and at > 0 and clause.phrases[at - 1].head.role is Role.THE
        if is_a_noun and other.slot is Slot.VERB and other.led_by is Role.TO and one.end + 1 == other.start:
            return True
    return False


def _is_anothers_plan(clause: Clause) -> bool:
    """As in "the marshal's plan is to send"."""
    roles = [phrase.head.role for phrase in clause.phrases[:4]]
    return roles == [Role.THE, Role.UNKNOWN, Role.POSSESSIVE, Role.UNKNOWN] and "is" in clause.wording


def _is_commented_on(clause: Clause) -> bool:
    """As in "2 guards to Kent is off" and "paying Lot got me nowhere", where a whole order is the subject."""
    ends = [at for at, p in enumerate(clause.phrases) if p.slot in (Slot.DESTINATION, Slot.PLAYER) and at]
    if not ends or clause.theirs or clause.marks & {Role.WE, Role.PLEASE}:
        return False
    following = [phrase.head for phrase in clause.phrases[ends[0] + 1 :][:2]]
    if not following or Role.VERB in [word.role for word in following[1:]]:
        return False
    is_gerund = clause.phrases[0].head.is_gerund
    is_past = following[0].sense.tense is Tense.PAST or following[0].narrates or "cost" in clause.wording
    return following[0].role is Role.IS or (is_gerund and is_past)


def _is_embedded(clause: Clause, before: Clause | None) -> bool:
    """Whether it hangs on other words: "Lot is hoping I move", "the obvious move is", "behave or I attack"."""
    if Role.OR in clause.joints and clause.leads_with(Role.WE):
        return True
    subject = next((at for at, phrase in enumerate(clause.phrases) if phrase.head.role is Role.WE), 0)
    lead = [phrase.head.role for phrase in clause.phrases[:subject]]
    if Role.PLAYER in lead and Role.UNKNOWN in lead and clause.has_goods and not clause.phrases[0].led_by:
        return True
    is_urged = "should" in clause.wording and WANT not in clause.acts
    if subject == 1 and clause.first_word == "that" and clause.joints == {Role.AND} and is_urged:
        return True  # "…and that I should move"
    if subject > 1 and clause.phrases[subject - 1].head.text == "that" and Role.UNKNOWN in lead:
        return True  # "put it about that I am"
    if before and before.theirs and not clause.joints and clause.leads_with(Role.WE):
        return before.unknown > 0 and not before.has_goods
    thing = next((at for at, p in enumerate(clause.phrases) if p.goods and p.goods.count and p.goods.kind), 0)
    lead = [phrase.head.role for phrase in clause.phrases[:thing]]
    if Role.IS not in lead or Role.NOW in lead or Role.WE in lead[lead.index(Role.IS) :]:
        return False
    return Role.UNKNOWN in lead[: lead.index(Role.IS)] and not clause.theirs


def _is_badly_led(clause: Clause, verb: Phrase, before: Clause | None) -> bool:
    lead = clause.phrases[: clause.phrases.index(verb)]
    if verb.led_by is Role.TO and _is_only_spoken_of(lead):
        return True
    is_governed = verb.led_by in (Role.FOR, Role.OF, Role.IN) or [p.head.text for p in lead[-1:]] == ["about"]
    if is_governed and verb.head.is_gerund:  # "some were for buying", "sorry about moving"
        return Role.PLEASE not in clause.marks
    if any(_is_subject(phrase) for phrase in lead):  # "two guards were sent"
        is_memory = Role.HAS in clause.marks or verb.head.text.casefold() in ("went", "took", "came")
        is_memory |= lead[-1].head.role is Role.WE and len(clause.verbs) == 1  # "the guards I sent"
        return verb.head.sense.tense is Tense.PAST and is_memory
    is_past = verb.head.sense.tense is Tense.PAST and not any(p.head.text.casefold() in _NOT_PAST for p in lead)
    if is_past or (verb.led_by is Role.ON and Role.WE in clause.marks and not clause.gold):
        return True  # "I bought", "I am against buying"
    if verb.led_by is Role.TO and before is not None and not clause.joints and not lead:
        hangs = before.mood is not Mood.ORDER or (before.goods.count == 1 and not before.goods.kind)
        return hangs or not clause.goods.counted  # "not so rash as to send", or a purpose
    if before and (before.unknown or before.goods.stranger) and not (before.verbs or clause.joints or lead):
        return verb.head.sense.tense is Tense.PRESENT
    return _is_led_by_strangers(clause, verb, lead)


def _is_only_spoken_of(lead: Sequence[Phrase]) -> bool:
    """Whatever the other words, "I was … to" is past, and "it is … to" passes judgement."""
    words = {word for phrase in lead for word in phrase.head.text.casefold().split()}
    roles = [phrase.head.role for phrase in lead]
    return bool(words & {"was", "were", "had"}) or (
        Role.THEM in roles and Role.UNKNOWN in roles and Role.WE not in roles
    )


def _is_subject(phrase: Phrase) -> bool:
    goods = phrase.goods
    if goods:
        whole = goods.amount in (ALL, REST) and phrase.head.text.casefold() != "other"
        return not goods.stranger and bool(goods.kind or goods.count or goods.pronoun or whole)
    return phrase.slot in (Slot.PLACE, Slot.GOLD)


def _is_led_by_strangers(clause: Clause, verb: Phrase, lead: Sequence[Phrase]) -> bool:
    """Unknown words may turn the verb round ("it is folly to buy") or give it to another ("my aunt wants")."""
    subject = max((at for at, phrase in enumerate(lead) if phrase.head.role in (Role.WE, Role.HAS)), default=0)
    strange = [phrase.head.role is Role.UNKNOWN for phrase in lead[subject:]]
    if verb.led_by is Role.TO:
        return any(strange[-1:]) or sum(strange) > (Role.WE not in clause.marks)
    if Role.WE in clause.marks:  # "I have shelved the plan to", "I am done paying"
        return any(strange) and (
            verb.head.sense.tense is Tense.PRESENT or Role.WILL in [p.head.role for p in lead[-1:]]
        )
    inflected = verb.head.sense.tense is Tense.PRESENT
    if not any(strange) or Role.RULER in clause.marks:
        return False
    if clause.first_word == "let" or any(phrase.head.text.casefold() == "shall" for phrase in lead):
        return False  # "the masons shall build"
    if MOVE in clause.acts and (clause.source or (clause.destination and clause.goods.amount == REST)):
        return inflected and verb.head.value in LOOSE_ACTS
    named = any(one.head.role is Role.THE and other.head.role is Role.UNKNOWN for one, other in pairwise(lead[-3:]))
    return inflected or (named and Role.IS not in clause.marks)

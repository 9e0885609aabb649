"""The mood of a clause that no earlier word governs: it denies, states, hedges, or orders."""

from itertools import takewhile

from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.english import MOST
from resolvers.reader.frames import COMPELLING, is_hedged
from resolvers.reader.markers import PREFERRING
from resolvers.reader.musings import approves, muses
from resolvers.reader.phrases import Slot
from resolvers.reader.vocabulary import BUY, HOLD, PASS, SWEEPING, WANT, Role, Tense

_WHOLE_DENIALS = ("no", "nothing", "no change", "no changes")  # they govern no words that follow
_GOVERNING = frozenset({"do", "does", "did", "n't", "dont", "will", "to", "never", "rather"})
_TITLES = ("Sir", "Lord", "Lady")
_PERSONAL = frozenset({Role.WE, Role.ME, Role.RULER, Role.PLEASE})


def own_mood(clause: Clause, before: Clause | None) -> Mood:
    if clause.phrases[-1].head.overheard:
        return Mood.OVERHEARD
    if Role.REFUSAL in clause.marks and clause.leads_with(Role.REFUSAL) and clause.verbs:  # "no way am I paying"
        return Mood.TALK
    if Role.NOT in clause.marks:
        return _denial(clause)
    if before and (mood := _mood_of_a_sweeping_change(before, clause)):
        return mood
    if before and (_goes_on_stating(before, clause) or _counts_the_subject(before, clause)):
        clause.marks.add(Role.HAS)  # whether it too says how things are, only the position can tell
        return Mood.ORDER
    if before and before.mood is Mood.DENIED and _goes_on_denying(before, clause):
        return Mood.DENIED
    if (
        before
        and before.mood is Mood.DOUBTFUL
        and before.verbs
        and Role.MUSING not in before.marks
        and not (clause.verbs or _starts_afresh(clause) or _only_leads_up(before, clause))
    ):
        clause.muses = before.muses and before.has_goods and Role.COLON not in clause.joints
        return Mood.DOUBTFUL
    if (
        before
        and before.mood is Mood.DOUBTFUL
        and (_is_a_second_infinitive(before, clause) or _is_paired(before, clause))
    ):
        clause.muses = before.muses
        return Mood.DOUBTFUL
    if _states(clause):
        return Mood.STATEMENT
    return _doubted_or_not(clause, before)


def _mood_of_a_sweeping_change(lead: Clause, clause: Clause) -> Mood | None:
    """Such words as "start over" begin a clause of their own, but the "don't" before them still governs them."""
    if clause.joints or clause.phrases[0].head.role not in SWEEPING or lead.goods.kind or lead.source or lead.gold:
        return None
    if any(p.head.role is Role.NOT and p.head.text.casefold() not in _WHOLE_DENIALS for p in lead.phrases):
        return Mood.DENIED if lead.wording & _GOVERNING and not lead.unknown else Mood.DOUBTFUL
    if lead.theirs or (lead.player and not lead.firm_acts):
        return Mood.TALK if lead.theirs and not lead.unknown else Mood.DOUBTFUL
    is_framed = (lead.unknown or Role.EARLIER in lead.marks) and lead.wording & {"to", "may", "might", "almost"}
    is_in_doubt = is_framed and not lead.wording & COMPELLING
    return Mood.DOUBTFUL if is_in_doubt or lead.mood in (Mood.DOUBTFUL, Mood.TALK) else None


def _doubted_or_not(clause: Clause, before: Clause | None) -> Mood:
    if before and before.mood is Mood.ORDER and clause.means and not clause.has_objects and Role.IS not in clause.marks:
        return Mood.ORDER  # "…, ferried by my boat"
    if before and before.mood is Mood.ORDER and says_where_bought(before, clause):
        return Mood.ORDER
    if before and before.mood is Mood.ORDER and _goes_on_with_a_tale(before, clause):
        return Mood.DOUBTFUL
    clause.muses = muses(clause, before)
    if not (clause.muses or is_hedged(clause, before)):
        return Mood.ORDER
    clause.muses = (clause.muses or _is_slight(clause)) and not approves(clause)
    return Mood.DOUBTFUL


def says_where_bought(before: Clause, clause: Clause) -> bool:
    """As the last words do in "two boats, built in Kent"."""
    is_unplaced = before.goods.kind and not (before.goods.definite or before.source or before.destination)
    is_bare = [phrase.slot for phrase in clause.phrases] == [Slot.VERB, Slot.AT] and clause.joints == {Role.COMMA}
    return bool(is_unplaced) and is_bare and clause.acts == {BUY} and "be" not in clause.wording


def _only_leads_up(before: Clause, clause: Clause) -> bool:
    """Whether doubtful words are a mere purpose, or announce what follows: "the orders went out at dawn:"."""
    is_a_field = len(before.phrases) == 1  # of a form: "Bought:"
    announces = Role.COLON in clause.joints and (is_a_field or before.marks & {Role.NOW, Role.PLEASE})
    is_a_purpose = before.phrases[0].led_by is Role.TO and clause.joints & {Role.AND, Role.COMMA}
    is_weighty = before.goods.kind and not (is_a_purpose and before.acts == {HOLD})  # unlike "to hold the fort"
    return bool(announces or is_a_purpose) and not (is_weighty or Role.MAYBE in before.marks)


def _is_a_second_infinitive(before: Clause, clause: Clause) -> bool:
    """As in "he dared me to buy 4 and to move 2"."""
    phrases = before.phrases if before.muses else before.phrases[1:]
    has_one = any(phrase.slot is Slot.VERB and phrase.led_by is Role.TO for phrase in phrases)
    goes_on = clause.phrases[0].led_by is Role.TO or (clause.joints == {Role.AND} and clause.is_imperative)
    is_after_a_purpose = bool(clause.text) and before.phrases[0].led_by is Role.TO
    return has_one and clause.phrases[0].slot is Slot.VERB and goes_on and not is_after_a_purpose


def _is_paired(before: Clause, clause: Clause) -> bool:
    """One doubt covers both in "I priced 3 guards and a fort" and "his terms are that I pay and make peace"."""
    if clause.joints != {Role.AND} or clause.marks & _PERSONAL or Role.MUSING in before.marks:
        return False
    if clause.verbs:
        return clause.is_imperative and Role.WE in before.marks and "that" in before.wording
    return bool(before.goods.kind and clause.goods.kind)


def _goes_on_with_a_tale(before: Clause, clause: Clause) -> bool:
    """A verb that we lack governs both items of "the council vetoed a fort and 3 guards"."""
    lead = takewhile(lambda phrase: not (phrase.goods and phrase.goods.kind), before.phrases)
    is_told = bool(before.goods.kind) and not before.verbs and any(phrase.head.narrates for phrase in lead)
    return is_told and clause.joints == {Role.AND} and bool(clause.goods.kind) and not (clause.verbs or clause.marks)


def _is_slight(clause: Clause) -> bool:
    """Whether it has neither a thing to order nor the player to order it: "somebody ought to take Kent"."""
    deals = clause.player and any(verb.sense.tense is Tense.NOUN for verb in clause.verbs) and not clause.unknown
    is_concrete = clause.has_goods or clause.gold or clause.source or clause.text or deals or _sends_a_stranger(clause)
    return not (is_concrete or clause.marks & _PERSONAL)


def _sends_a_stranger(clause: Clause) -> bool:
    """As "Dawn Patrol attacks Kent" does, which may be the wrong name for one of the player's own."""
    words = [phrase.head for phrase in clause.phrases if phrase.head.role is not Role.THE]
    match words:
        case [first, second, verb, place] if place is clause.destination and verb.sense.tense is Tense.PRESENT:
            is_a_name = all(word.text.istitle() and word.role is not Role.PLAYER for word in (first, second))
            return is_a_name and first.text not in _TITLES
    return False


def _counts_the_subject(subject: Clause, clause: Clause) -> bool:
    """As the last words do in "my forces are 4 guards in Kent"."""
    exist = subject.goods.kind and subject.goods.definite and not (subject.goods.new or subject.verbs)
    is_linked = subject.phrases[-1].head.role is Role.IS and not (clause.joints or clause.first_word)
    return bool(exist) and is_linked and clause.at is not None and not (clause.verbs or clause.destination)


def _goes_on_stating(before: Clause, clause: Clause) -> bool:
    is_a_share = bool(clause.goods.count) and any(p.led_by is Role.FOR and p.slot is Slot.AT for p in clause.phrases)
    is_a_means = before.phrases[0].led_by is Role.WITH and not before.goods.kind  # "with the gold I have left,"
    return (
        Role.HAS in before.marks
        and not (WANT in before.acts or clause.goods.new)
        and not (is_a_means or is_a_share or clause.verbs or clause.destination or _starts_afresh(clause))
    )


def _starts_afresh(clause: Clause) -> bool:
    return bool(clause.marks & {Role.PLEASE, Role.WE, Role.NOW, Role.ASSENT} or clause.joints & {Role.BUT, Role.THEN})


def _goes_on_denying(before: Clause, clause: Clause) -> bool:
    is_unfinished = (
        before.phrases[-1].head.text.casefold() == "not" and not before.has_objects
    )  # "I do not, ever, want"
    if len(before.phrases) == 1 and before.first_word == "no" and Role.COLON in clause.joints:
        return Role.BUT not in before.joints
    if clause.phrases[0].slot is Slot.VERB and clause.phrases[0].head.is_gerund:
        is_a_label = Role.COLON in clause.joints and not before.has_objects  # "What I am not doing: attacking Kent"
        if is_a_label or (clause.joints == {Role.COMMA} and before.phrases[0].head.is_gerund):
            return True
    shares_the_verb = before.wording & {"both", "afford"} and not clause.verbs
    shares_the_to = "to" in before.wording and clause.is_imperative and clause.goods.pronoun and before.goods.kind
    if clause.joints == {Role.AND} and (shares_the_verb or shares_the_to):
        return True
    resumes = is_unfinished and clause.phrases[0].head.value == WANT
    resumes |= all(c.verbs and not c.has_objects for c in (before, clause)) and len(clause.wording) == 1  # "buy, hire"
    return (
        resumes or Role.OR in clause.joints or (bool(before.verbs) and not clause.verbs and clause.joints == {Role.AND})
    )


def _denial(clause: Clause) -> Mood:
    """A "not" far from the verb, or after the whole order, may be about something else."""
    if Role.CANCEL in clause.marks:
        return Mood.DOUBTFUL if _is_a_reminder(clause) else Mood.TALK
    slots = [None if phrase.head.role is Role.NOT else phrase for phrase in clause.phrases]
    at = slots.index(None)
    following = clause.phrases[at + 1 :]
    gap = next((n for n, phrase in enumerate(following) if phrase.slot is not Slot.WORD), None)
    is_a_manner = clause.phrases[at].head.text == "without" and any(p.slot is Slot.VERB for p in clause.phrases[:at])
    is_a_manner = is_a_manner and clause.phrases[at - 1].head.text not in ("go", "going")
    if is_a_manner or _is_undone(clause, at):  # "merge them without telling Lot"
        return Mood.DOUBTFUL
    if at and clause.goods.kind and any(p.head.text in ("that", "which") for p in clause.phrases[1:at]):
        return Mood.DOUBTFUL  # "a fort in each place that has not got one"
    if clause.first_word in PREFERRING and any(
        (p.goods and p.led_by is Role.FOR) or p.head.role in (Role.CAN, Role.WILL) for p in following
    ):
        return Mood.DOUBTFUL  # "Essex rather than Kent for 3 guards"
    if gap is None:
        ordered = any(phrase.slot is Slot.VERB for phrase in clause.phrases[:at]) and clause.goods.counted
        return Mood.DOUBTFUL if ordered else Mood.DENIED
    strange = sum(phrase.head.role is Role.UNKNOWN for phrase in following[:gap])
    limit = 0 if clause.phrases[at].head.text.casefold() == "no" else 1
    return Mood.DOUBTFUL if strange > limit and clause.goods.count and clause.goods.kind else Mood.DENIED


def _is_a_reminder(clause: Clause) -> bool:
    """As "can't forget 3 guards" may be."""
    goods = clause.goods
    return "forget" in clause.wording and bool(goods.kind and goods.count) and not (goods.definite or clause.unknown)


def _is_undone(clause: Clause, at: int) -> bool:
    """Whether the "not" may not reach the order: "I can't not buy", "silly not to buy", "Lot doesn't know I am"."""
    before, after = clause.phrases[at - 1].head, [phrase.head for phrase in clause.phrases[at + 1 : at + 3]]
    if not (at and after and clause.goods.counted):
        return False
    is_judged = before.role is Role.UNKNOWN and clause.phrases[at + 1].led_by is Role.TO and not before.narrates
    is_a_secret = after[0].text.startswith("know") and after[-1].role is Role.WE
    return after[0].text == "not" or is_judged or is_a_secret


def _states(clause: Clause) -> bool:
    """Whether it only says how things are: "I have 4 in Kent"."""
    if Role.HAS not in clause.marks or clause.goods.amount == MOST:
        return _narrates(clause)
    return (not clause.verbs or (clause.acts == {PASS} and clause.has_goods)) and not (
        clause.destination and clause.goods.definite
    )


def _narrates(clause: Clause) -> bool:
    """As "the guards of Kent grumbled" does, by the ending of its one verb."""
    told = any(phrase.head.narrates for phrase in clause.phrases[1:3])
    exist = clause.phrases[0].goods is not None and clause.goods.definite
    return told and exist and clause.acts <= {HOLD} and not (clause.destination or clause.origin)

"""Decides which clauses are meant as orders, and which deny, suppose, ask, plan, remember or pass on gossip."""

from collections.abc import Sequence
from itertools import dropwhile, pairwise

from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.frames import only_speaks_of_cancelling
from resolvers.reader.hedges import own_mood
from resolvers.reader.phrases import Slot
from resolvers.reader.riders import apply_riders
from resolvers.reader.sentences import Sentence
from resolvers.reader.vocabulary import BUY, HOLD, MOVE, PASS, SWEEPING, WANT, Role, Tense

_TALKING = frozenset({Role.EARLIER, Role.HEARSAY, Role.BECAUSE})
_ASKING_WORDS = frozenset({"is", "are", "does", "do", "did", "was", "will", "would", "should", "has", "where", "when"})
_ASKING_WORDS |= {"who", "which", "shall"}
_PARTICULAR = frozenset(
    {Role.PLACE, Role.PLEASE, Role.ME, Role.THERE}
)  # what a request has, and a general question lacks
_FEW_RUNS = 10
_SUBJECTS = (Role.WE, Role.WILL)
_AGREEING = frozenset({"agrees", "willing", "game", "keen", "interested", "reciprocates"})


def set_moods(sentence: Sentence, clauses: Sequence[Clause], opening: Mood) -> Mood:
    """Gives each clause its mood, and returns the one that would pass to a sentence that begins "Then"."""
    carried = opening
    before: Clause | None = None
    outside: tuple[Mood, Clause] | None = None  # how things stood before the latest brackets
    for clause in clauses:
        if before and Role.OPEN in clause.joints - before.joints:
            outside = None if carried is Mood.ORDER else (carried, before)
        elif outside and not clause.joints & {Role.OPEN, Role.COLON}:
            (carried, before), outside = outside, None
        opening = Mood.CANCELLED if before and _heads_a_cancelled_list(before, clause) else opening
        if opening is not Mood.CANCELLED or not before:  # "Disregard:" governs every item under it
            carried = _still_in_force(carried, before, clause)
        follows_an_order = before is not None and before.has_objects and not before.leads_with(Role.IF)
        clause.trails = follows_an_order and not clause.joints & {Role.AND, Role.THEN}
        if before and _follows_from(before, clause):
            clause.marks.discard(Role.BECAUSE)
            clause.joints |= {Role.SO}
        lasting = clauses[0].mood if before and _resumes(clauses[0], clause) else _lasting_mood(sentence, clause)
        if (
            lasting
            and carried not in (Mood.TALK, Mood.PLAN, Mood.QUESTION)
            and not (carried is Mood.MISDATED and Role.BECAUSE in clause.marks)
            and not (carried is Mood.CONDITIONAL and _goes_on_with_a_condition(before, clause))
            and not (lasting is Mood.CANCELLED and carried in (Mood.CONDITIONAL, Mood.DOUBTFUL))
        ):
            carried = lasting
        if before and ((before.theirs and _shares_subject(before, clause)) or _is_said_of_him(before, clause)):
            clause.theirs = True
        if carried is Mood.DOUBTFUL:
            clause.muses = Role.MUSING in clause.marks or (not lasting and _lists_more_talk(before, clause))
        clause.mood = _mood_under(carried, before, clause, clauses)
        if _ends_with_its_clause(clause, carried) and carried is not opening:
            carried = opening
        before = clause
    apply_riders(sentence, clauses)
    ends_in_a_reason = (
        len(clauses) > 1 and clauses[0].mood is Mood.ORDER and _TALKING & clauses[-1].marks == {Role.BECAUSE}
    )
    return opening if ends_in_a_reason and carried is Mood.TALK else carried


def speaks_of_agreeing(clauses: Sequence[Clause], mutual: frozenset[str]) -> bool:
    """As "if he does too" does, which is no condition on an order that needs both players anyway."""
    return any(
        clause.leads_with(Role.IF)
        and clause.theirs
        and not clause.marks & {Role.HEARSAY, Role.POSSESSIVE, Role.NOT}
        and not any(verb.text.startswith("offer") for verb in clause.verbs)
        and not (clause.goods.kind or clause.source or clause.destination or clause.gold or clause.firm_acts - mutual)
        and all(p.head.text.casefold() in _AGREEING for p in clause.phrases if p.head.role is Role.UNKNOWN)
        for clause in clauses
    )


def _mood_under(carried: Mood, before: Clause | None, clause: Clause, clauses: Sequence[Clause]) -> Mood:
    mood = own_mood(clause, before) if carried is Mood.ORDER else carried
    if carried is Mood.STATEMENT:
        mood = own_mood(clause, None)
        clause.marks |= set() if clause.verbs or clause.destination else {Role.HAS}
    elif carried in (Mood.CONDITIONAL, Mood.DOUBTFUL) and Role.NOT in clause.marks:
        return carried if clause.leads_with(Role.IF) and not clause.is_only_a_condition else Mood.TALK
    if carried is Mood.CONDITIONAL and (_is_planned(clauses, clause) or _is_about_another(clauses)):
        return Mood.TALK
    return Mood.OVERHEARD if mood is Mood.DOUBTFUL and clause.phrases[-1].head.overheard else mood


def _heads_a_cancelled_list(label: Clause, clause: Clause) -> bool:
    return label.mood is Mood.CANCELLED and Role.COLON in clause.joints and not label.has_objects


def _resumes(subject: Clause, clause: Clause) -> bool:
    """As the last words of "the long-term idea, so you know, is to…" do."""
    return clause.first_word in ("is", "is to", "was") and subject.mood in (Mood.PLAN, Mood.TALK)


def _lists_more_talk(before: Clause | None, clause: Clause) -> bool:
    """As the last item does in "last turn I bought 2 guards, 3 boats"."""
    if before is None:
        return False
    if before.muses and not (before.has_objects or before.verbs or before.unknown):  # "in theory,"
        return True
    is_an_item = not (clause.verbs or clause.marks) and clause.joints <= {Role.COMMA, Role.AND}
    if before.mood is Mood.TALK:
        return is_an_item
    return before.muses and (is_an_item or not clause.joints & {Role.COMMA, Role.COLON})


def _follows_from(before: Clause, clause: Clause) -> bool:
    """After an order, "so I can" gives its purpose. After a fact, it gives the order: "Kent is safe, so I can…"."""
    is_a_fact = before.marks & {Role.IS, Role.HAS} and before.acts <= {PASS, HOLD} and not before.destination
    return bool(is_a_fact) and clause.first_word.startswith("so ") and clause.first_word.endswith(" can")


def _lasting_mood(sentence: Sentence, clause: Clause) -> Mood | None:
    """A mood that goes on to govern the clauses that follow."""
    marks = clause.marks
    if _is_question(sentence, clause):
        return Mood.QUESTION
    reports = Role.SAYS in marks and (Role.RULER not in marks or clause.player is not None or _is_a_maxim(clause))
    if _only_sets_a_condition(clause):
        return Mood.CONDITIONAL
    if reports or marks & _TALKING:
        return _mood_before_talk(clause)
    if Role.LATER in marks:
        return Mood.DOUBTFUL if _gives_purpose(clause) else Mood.PLAN
    if Role.OTHER_TURN in marks:
        return Mood.MISDATED
    if marks & {Role.IF, Role.WHEN} or clause.phrases[0].head.text.casefold() in ("should i", "should we"):
        return Mood.CONDITIONAL
    opens_a_musing = Role.MUSING in marks and all(p.head.role in (Role.MUSING, Role.WE) for p in clause.phrases)
    if (marks & {Role.MAYBE, Role.TENTATIVE} or opens_a_musing) and Role.NOT not in marks:
        return Mood.DOUBTFUL
    if Role.CANCEL not in marks or Role.NOT in marks:
        return None
    return Mood.DOUBTFUL if only_speaks_of_cancelling(clause) else Mood.CANCELLED


def _is_a_maxim(clause: Clause) -> bool:
    """As "my father said that a wise king…" is, whose king is not the player."""
    return clause.wording >= {"that", "a"} and clause.unknown > 0 and clause.phrases[-1].head.role is Role.RULER


def _only_sets_a_condition(clause: Clause) -> bool:
    """Whatever time or hearsay it speaks of: "if the rumours are true". But "if Lot asks" leads up to a fib."""
    is_for_show = clause.phrases[-1].head.text.casefold() == "asks" and "nicely" not in clause.wording
    return clause.leads_with(Role.IF) and Role.WILL not in clause.marks and not is_for_show


def _goes_on_with_a_condition(before: Clause | None, clause: Clause) -> bool:
    """As the last words of "if Lot attacks as he threatened" do."""
    return before is not None and before.leads_with(Role.IF) and not (clause.joints or clause.goods.kind)


def _mood_before_talk(clause: Clause) -> Mood | None:
    """Talk that only trails an order, as in "buy 2 guards as Lot suggested", does not set it aside."""
    start = next(phrase.start for phrase in clause.phrases if phrase.head.role in _TALKING | {Role.SAYS})
    goods = next((phrase for phrase in clause.phrases if phrase.goods and phrase.goods.kind), None)
    if Role.WE in clause.marks and clause.marks & {Role.NOW, Role.TOO, Role.PLEASE} and _only_softens(clause):
        return None
    if goods is None and (_deals_before(clause, start) or _is_in_an_adjunct(clause, start)):
        return None
    if goods is None and clause.is_imperative and clause.destination and clause.destination.start < start:
        return Mood.DOUBTFUL if not clause.marks & {Role.EARLIER, Role.BECAUSE} else Mood.TALK
    is_passive = goods and _is_passive(clause, start) and not (clause.theirs or clause.marks & {Role.EARLIER, Role.NOT})
    if is_passive or _is_in_an_adjunct(clause, start):
        return None
    if goods is None or clause.theirs or clause.marks & {Role.IS, Role.NOT}:
        return Mood.TALK
    if _is_contrasted(clause, start):
        return None
    if goods.start > start:  # but a reason may run on into its order: "because of Lot I am buying 3"
        runs_on = clause.first_word in ("because", "since") and Role.WE in clause.marks and clause.goods.count
        return (
            Mood.DOUBTFUL if runs_on and clause.verbs and clause.verbs[0].sense.tense is not Tense.PAST else Mood.TALK
        )
    if not clause.verbs:
        return (
            Mood.DOUBTFUL
            if clause.goods.count and not (clause.goods.definite or clause.unknown or Role.HAS in clause.marks)
            else Mood.TALK
        )
    verb = clause.verbs[0]
    if verb.sense.tense is Tense.PAST or verb.start > start:
        return Mood.TALK
    return None if verb.start == clause.start and verb.sense.tense is Tense.BARE else Mood.DOUBTFUL


def _deals_before(clause: Clause, start: int) -> bool:
    """As "pay Lot for his help last year" and "tribute to Lot as last time" do, before the talk begins."""
    verb = next(
        (phrase.head for phrase in clause.phrases if phrase.head.role is not Role.PLEASE), clause.phrases[0].head
    )
    commands = verb.role is Role.VERB and verb.sense.tense in (Tense.BARE, Tense.NOUN) and verb.value != WANT
    return commands and clause.player is not None and clause.player.end <= start and Role.IS not in clause.marks


def _is_in_an_adjunct(clause: Clause, start: int) -> bool:
    """Whether the talk is in words that hang on a whole order: "…to make up for last year", "…on my wife's advice"."""
    lead = [phrase for phrase in clause.phrases if phrase.start <= start]
    words = list(dropwhile(lambda phrase: phrase.slot is not Slot.WORD or phrase.head.role in _SUBJECTS, lead))
    order = lead[: len(lead) - len(words)]
    is_whole = any(p.goods and (p.goods.count or p.goods.place) and p.goods.kind for p in order) or bool(clause.gold)
    slots = {phrase.slot for phrase in order}
    is_whole |= Slot.VERB in slots and bool(slots & {Slot.ARMY, Slot.DESTINATION, Slot.TEXT})
    if not (is_whole and order and words) or clause.theirs or clause.marks & {Role.IS, Role.HAS, Role.NOT, Role.CAN}:
        return False
    is_a_purpose = order[-1].slot is Slot.VERB and order[-1].led_by is Role.TO and len(order) > 1
    is_led = len(words) > 1 and (words[0].led_by in (Role.ON, Role.TO) or "as" in clause.wording)
    is_led |= clause.wording >= {"as", "i", "did"} and order[-1].head.role is Role.WE
    return (is_a_purpose or is_led) and not any(verb.sense.tense is Tense.PAST for verb in clause.verbs)


def _is_passive(clause: Clause, start: int) -> bool:
    """As in "a guard is hired to keep him from asking", where the order is whole before the talk begins."""
    pairs = pairwise(phrase for phrase in clause.phrases if phrase.start < start)
    is_done = any(one.head.text in ("is", "are") and other.head.value in (BUY, MOVE) for one, other in pairs)
    return is_done and "according" not in clause.wording


def _only_softens(clause: Clause) -> bool:
    """Whether its past tense may be mere politeness: "I was hoping to buy a fort as well"."""
    talk = [phrase.head.text.casefold() for phrase in clause.phrases if phrase.head.role in _TALKING | {Role.SAYS}]
    return all(words.startswith(("was hoping", "thought i", "i meant to")) for words in talk)


def _is_contrasted(clause: Clause, start: int) -> bool:
    """As in "unlike last year I am buying", where the past only leads up to the present."""
    verb = next(
        (at for at, phrase in enumerate(clause.phrases) if phrase.slot is Slot.VERB and phrase.start > start), 0
    )
    is_present = clause.phrases[verb].head.text.endswith("ing") and clause.phrases[verb - 1].head.role is Role.WE
    return is_present and (clause.first_word in ("unlike", "on", "after", "despite", "following"))


def _gives_purpose(clause: Clause) -> bool:
    """In "buy 3 for next turn", it may be only the use of them that is put off."""
    if clause.gold and clause.wording >= {"a", "for", "the"}:  # and "3 a turn for the next two" may begin now
        return True
    return clause.has_goods and any(p.head.role is Role.LATER and p.led_by is Role.FOR for p in clause.phrases[1:])


def _is_question(sentence: Sentence, clause: Clause) -> bool:
    if not sentence.asks:
        first = clause.phrases[0].head
        inverted = len(sentence.tokens) > 2 and first.role is Role.WONDER and clause.first_word == first.text.casefold()
        return inverted and clause.first_word not in ("what", "how", "why", "should i", "should we")
    if clause.first_word == "would" and clause.goods.definite and "mind" in clause.wording:
        return False
    if clause.first_word in ("would", "will") and clause.goods.count and clause.destination and not clause.unknown:
        return Role.AND not in clause.joints  # "buy a fort, and would one guard go to Kent?"
    if Role.WONDER in clause.marks or clause.first_word in _ASKING_WORDS:
        return True
    if clause.marks & SWEEPING and sentence.tokens[0].text.casefold() in ("did", "does", "do", "have", "has"):
        return True
    is_request = (
        clause.goods.counted or clause.goods.definite or clause.player or clause.text or not clause.goods.plural
    )
    is_request = is_request or Role.PLEASE in clause.marks or "you" in clause.phrases[0].head.text.casefold()
    is_request = is_request or (clause.wording >= {"i", "have"} and _goes_on_to_command(sentence))
    is_personal = clause.marks & {Role.WE, Role.PLEASE} or WANT in clause.acts
    is_personal = is_personal or (clause.first_word == "could" and "you" in clause.wording)
    is_personal = is_personal or (
        "have" in clause.wording and clause.phrases[1:2] != [] and clause.phrases[1].slot is Slot.PLACE
    )
    in_general = clause.goods.single and not (clause.goods.definite or is_personal)
    in_general &= not clause.source or clause.phrases[-1].slot is not Slot.DESTINATION
    in_general |= BUY in clause.acts and clause.goods.plural and not any(t.role in _PARTICULAR for t in sentence.tokens)
    opener = clause.phrases[0].head.text.casefold()
    in_general |= [token.role for token in sentence.tokens[:3]] == [Role.CAN, Role.A, Role.RULER]
    in_general &= opener in ("can", "may") or (opener == "could" and not clause.source and "a" in clause.wording)
    return Role.CAN in clause.marks and (not is_request or clause.theirs or in_general)


def _goes_on_to_command(sentence: Sentence) -> bool:
    """As "Can I have forts in Kent and Essex, and send two guards to Sussex?" does."""
    runs = (run.tokens for run in sentence.runs[1:_FEW_RUNS] if run.joints >= {Role.COMMA, Role.AND})
    commands = (rest for verb, *rest in runs if verb.role is Role.VERB and verb.sense.tense is Tense.BARE)
    return any({word.role for word in rest} >= {Role.NUMBER, Role.PLACE} for rest in commands)


def _still_in_force(carried: Mood, before: Clause | None, clause: Clause) -> Mood:
    if carried is Mood.ORDER or Role.ANYWAY in clause.marks:
        is_listed_apart = before and (_gives_anothers_terms(before, clause) or _is_ruled_out(before, clause))
        return Mood.DOUBTFUL if is_listed_apart else Mood.ORDER
    if carried is Mood.CONDITIONAL:
        return Mood.ORDER if before and _closes_a_condition(before, clause) else carried
    if clause.leads_with(Role.NOW) or (Role.NOW in clause.marks and Role.COMMA in clause.joints):
        return Mood.ORDER
    if before is None or clause.first_word in ("including", "incl"):
        return carried
    turns = _takes_down_the_rulers_word(before, clause) or _turns_to_oneself(before, clause)
    turns |= (
        carried is Mood.TALK and clause.first_word == "am" and not before.has_objects
    )  # "I fear war, and am buying"
    if Role.BUT in clause.joints or clause.leads_with(Role.INSTEAD) or turns:
        return Mood.ORDER
    if carried is Mood.CANCELLED:
        fresh = (clause.verbs and not clause.leads_with(Role.THE)) or (clause.goods.kind and not clause.goods.definite)
        is_spent = before.has_objects or before.verbs or (before.unknown and Role.COMMA in clause.joints)
        return Mood.ORDER if (fresh or Role.WE in clause.marks) and is_spent else carried
    paused = clause.joints & {Role.COMMA, Role.DASH} and Role.OPEN not in clause.joints
    paused = paused or (Role.BECAUSE in before.marks and _ends_a_reason(clause))
    paused = paused or (before.phrases[0].led_by is Role.ON and clause.is_imperative)  # "on Lot's advice pay"
    if len(before.phrases) == 1 and before.player and not before.joints:  # only a name to call by
        return carried
    if Role.OPEN in before.joints and not clause.joints & {Role.OPEN, Role.COLON}:
        return Mood.ORDER
    if (
        carried is Mood.TALK
        and paused
        and (before.has_objects or before.verbs or before.unknown or Role.BECAUSE in before.marks)
    ):
        return _after_talk(before, clause)
    return Mood.DOUBTFUL if carried is Mood.TALK and _may_follow_a_reason(before, clause) else carried


def _gives_anothers_terms(label: Clause, clause: Clause) -> bool:
    """As the words after "Lot's offer:" do."""
    is_his = label.theirs and label.marks >= {Role.PLAYER, Role.POSSESSIVE} and len(label.phrases) == 3
    return is_his and Role.COLON in clause.joints and not (label.firm_acts or label.has_goods or label.gold)


def _is_ruled_out(label: Clause, clause: Clause) -> bool:
    """As the words after "Won't have this turn:" are."""
    refuses = label.marks >= {Role.WILL, Role.NOT} and not (label.has_objects or label.unknown)
    return refuses and Role.COLON in clause.joints and not (clause.verbs or clause.marks)


def _turns_to_oneself(before: Clause, clause: Clause) -> bool:
    """The "may" of "the guards may go, and I shall buy a fort" is said of the guards alone."""
    is_of_units = before.phrases[0].goods is not None and Role.MAYBE in before.marks and Role.WE not in before.marks
    return (
        before.mood is Mood.DOUBTFUL
        and is_of_units
        and clause.joints == {Role.COMMA, Role.AND}
        and clause.leads_with(Role.WE)
    )


def _closes_a_condition(before: Clause, clause: Clause) -> bool:
    """An "if" that trails its order says nothing of the next: "attack Kent if it is empty, and buy 2 guards"."""
    trails = before.is_only_a_condition and before.trails
    is_new = bool(clause.goods.kind and (clause.goods.count or clause.source)) and not (
        clause.theirs or clause.marks & {Role.IS, Role.HAS}
    )
    return (
        trails
        and is_new
        and Role.COMMA in clause.joints
        and bool(clause.joints & {Role.AND, Role.SO} or not before.joints)
    )


def _takes_down_the_rulers_word(before: Clause, clause: Clause) -> bool:
    """As in "the clerk wrote it down: the king declares war"."""
    if Role.COLON in clause.joints and before.phrases[-1].head.text == "real order" and Role.SAYS in before.marks:
        return True
    is_present = bool(clause.verbs) and clause.verbs[0].sense.tense is Tense.PRESENT
    is_taken_down = Role.COLON in clause.joints and not before.marks & {Role.HEARSAY, Role.PLAYER, Role.LATER}
    return is_taken_down and is_present and Role.RULER in clause.marks and not before.theirs


def _may_follow_a_reason(reason: Clause, clause: Clause) -> bool:
    """As the last words may in "5 boats because I can and pay Lot 2"."""
    is_a_reason = Role.BECAUSE in reason.marks and not (reason.theirs or reason.marks & {Role.LATER, Role.NOT})
    is_whole = (clause.player and clause.firm_acts) or (clause.goods.kind and clause.names and not clause.unknown)
    is_told = (
        clause.theirs or clause.marks & {Role.IS, Role.HAS} or any(v.sense.tense is Tense.PAST for v in clause.verbs)
    )
    return is_a_reason and clause.joints == {Role.AND} and bool(is_whole) and not is_told


def _ends_a_reason(clause: Clause) -> bool:
    """With no comma: "since Lot is near I buy 3", "2 boats because I can and 3 guards in Kent"."""
    is_listed = (
        Role.AND in clause.joints
        and bool(clause.goods.kind and (clause.goods.count or clause.destination))
        and not clause.unknown
    )
    return is_listed or Role.COLON in clause.joints or (not clause.first_word and clause.leads_with(Role.WE))


def _after_talk(before: Clause, clause: Clause) -> Mood:
    """What follows a comma may be more of the talk, or the order that it leads up to."""
    # "If Lot asks", "as far as he knows"
    is_for_show = before.leads_with(Role.IF) or before.first_word in ("as far as", "in case")
    if is_for_show and Role.HEARSAY in before.marks:
        return Mood.TALK
    if before.first_word.startswith("so ") and clause.joints == {Role.COMMA, Role.AND} and not clause.theirs:
        return Mood.ORDER  # "buying 3 so that it is not left bare, and hiring 2"
    if before.first_word == "because" and clause.first_word == "he" and not before.theirs and clause.goods.count:
        return Mood.ORDER  # "he" may be the player's own character
    if clause.theirs or (_shares_subject(before, clause) and (before.has_objects or Role.BECAUSE not in before.marks)):
        return Mood.TALK
    if clause.wording >= {"the", "one"} and not (clause.verbs or clause.goods.kind or clause.source):
        return Mood.DOUBTFUL  # "that move I made last turn, the one into Kent"
    is_an_infinitive = any(phrase.slot is Slot.VERB and phrase.led_by is Role.TO for phrase in clause.phrases[:3])
    if is_an_infinitive and Role.EARLIER in before.marks and Role.AND in clause.joints and Role.WE not in clause.marks:
        return Mood.TALK  # "it was a mistake to sail, and a bigger one to buy"
    commands = Role.DASH in clause.joints and clause.phrases[0].slot is Slot.VERB and not clause.goods.pronoun
    commands = commands and clause.verbs[0].sense.tense is Tense.BARE and before.theirs
    if commands or Role.BECAUSE in before.marks or clause.marks & {Role.WE, Role.PLEASE}:
        return Mood.ORDER
    past = bool(clause.verbs) and clause.verbs[0].sense.tense is Tense.PAST
    is_listed = (before.has_goods and not before.goods.stranger) or (Role.COLON in before.joints and bool(before.verbs))
    is_listed |= before.theirs and Role.HEARSAY in before.marks and bool(before.firm_acts) and clause.is_imperative
    return Mood.TALK if past else Mood.DOUBTFUL if is_listed else Mood.ORDER


def _ends_with_its_clause(clause: Clause, carried: Mood) -> bool:
    """A time that trails, as in "I'll attack next turn, buy 3", says nothing of what follows."""
    timed = clause.marks & {Role.LATER, Role.EARLIER}
    if any(
        p.head.text.casefold().endswith((" for", " towards")) and p.head.role is Role.LATER for p in clause.phrases
    ):  # "the rest is earmarked for"
        return False
    leads = any(map(clause.leads_with, (*timed, Role.IF)))
    is_a_label = bool(clause.goods.stranger) and not (clause.names or clause.verbs)  # "One idea I dropped:"
    leads |= carried is Mood.QUESTION and "if" in clause.wording  # "could they sail if I had a boat?"
    return bool(timed) and clause.has_objects and not (leads or clause.theirs or is_a_label)


def _is_said_of_him(before: Clause, clause: Clause) -> bool:
    """As in "I cooperate with Lot, who is paying me 3"."""
    return clause.first_word == "who" and before.phrases[-1] is before.player and Role.WE not in clause.marks


def _shares_subject(before: Clause, clause: Clause) -> bool:
    opening = clause.phrases[0]
    if before.leads_with(Role.IF) and ((clause.goods.kind and opening.goods) or opening.slot is Slot.ARMY):
        return False
    has_its_own = clause.marks & {Role.WE, Role.PLEASE, Role.RULER, Role.ASSENT}
    hits_back = (
        Role.ME in before.marks and _is_ongoing(clause) and "him" in clause.wording
    )  # "he robs me, accusing him"
    if has_its_own or hits_back or clause.joints & {Role.BUT, Role.COLON, Role.DASH}:
        return False
    if not clause.verbs and (Role.THEN in clause.joints or (clause.goods.definite and not clause.goods.pronoun)):
        return False
    if clause.verbs and clause.verbs[0].sense.tense is Tense.BARE and clause.verbs[0].start == clause.start:
        return Role.AND in clause.joints and Role.WILL in before.marks | clause.marks
    if (
        before.leads_with(Role.BECAUSE)
        and Role.COMMA in clause.joints
        and _is_ongoing(clause)
        and not _is_ongoing(before)
    ):
        return False  # "I am buying 3 before he does, and sending 2 to Kent"
    inflected = bool(clause.verbs) and clause.verbs[0].sense.tense is Tense.PRESENT
    leads = inflected and clause.verbs[0].start == clause.start
    return Role.COMMA not in clause.joints or leads or clause.phrases[0].led_by is Role.WITH


def _is_ongoing(clause: Clause) -> bool:
    return any(word.endswith("ing") for word in clause.wording)


def _is_planned(clauses: Sequence[Clause], clause: Clause) -> bool:
    """ "Once the war is over I'll build" is a plan, where "once he leaves, attack" is an order with a condition."""
    marks = set().union(*(other.marks for other in clauses[:8]))
    return Role.WHEN in marks and Role.IF not in marks and Role.WILL in marks and clauses[0].leads_with(Role.WHEN)


def _is_about_another(clauses: Sequence[Clause]) -> bool:
    """As "Lot should buy 5 if he has any sense" is, where the condition is on what another player does."""
    first = clauses[0]
    return first.theirs and bool(first.verbs and first.goods.kind) and not first.marks & {Role.IF, Role.WHEN}

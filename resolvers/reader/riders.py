"""Words that come after an order and still govern it."""

from collections.abc import Sequence
from itertools import takewhile

from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.sentences import Sentence
from resolvers.reader.vocabulary import BUY, HOLD, MOVE, WANT, Role

_QUERIED = (Mood.CONDITIONAL, Mood.DOUBTFUL)
_REACH = 50  # clauses: more than any sentence has, and it keeps the time linear in one that never ends


def apply_riders(sentence: Sentence, clauses: Sequence[Clause]) -> None:
    """Such as "…if he leaves", "…but not yet", a question mark."""
    for at in range(len(clauses)):
        _apply_rider(sentence, clauses, at)
    for clause in () if sentence.asks else clauses:
        if clause.mood is Mood.QUESTION and clause.is_imperative and clause.goods.counted:
            clause.mood = Mood.DOUBTFUL  # with no question mark, nothing shows where a question ends
    if sentence.asks and _asks_what_if(clauses):
        for clause in clauses:
            clause.mood = Mood.QUESTION
    elif sentence.asks and not _is_request(sentence, clauses):
        _govern(clauses, len(clauses), Mood.DOUBTFUL)


def _apply_rider(sentence: Sentence, clauses: Sequence[Clause], at: int) -> None:
    clause = clauses[at]
    is_bare = at == len(clauses) - 1 and all(len(run.tokens) == 1 for run in sentence.runs[-1:])
    waits = clause.leads_with(Role.WHEN) and (clause.has_objects or Role.WE in clause.marks)
    if (clause.leads_with(Role.IF) or waits) and (Role.OR in clause.joints or _trails(clauses, at)):
        _govern(clauses, at, Mood.CONDITIONAL)
        clauses[at - 1].is_hedged = bool(at) and clause.has_objects
    elif is_bare and clause.marks - {Role.NOT} in ({Role.LATER}, {Role.MAYBE}, {Role.HEARSAY}):
        _govern(clauses, at, Mood.PLAN if Role.LATER in clause.marks else Mood.DOUBTFUL)
    elif at == 1 and _are_one_subject(clauses[0], clause):
        _govern(clauses, at + (clause.mood is Mood.ORDER), Mood.DOUBTFUL)
    elif at and _supposes(clauses[at - 1], clause):
        for half in clauses[at - 1 : at + 1]:
            half.mood, half.muses = Mood.DOUBTFUL, True
    elif at and (_dates_it(clause) or _puts_off_a_wish(clauses[at - 1], clause)):
        _govern(clauses, at, Mood.PLAN)
    elif at > 1 and _passes_judgement(clauses[at - 1], clause):
        clauses[at - 1].mood, clauses[at - 1].muses = Mood.DOUBTFUL, clauses[at - 2].theirs
    elif at and (_takes_back(clauses[at - 1], clause) or _gives_up_a_longing(clauses[0], clause)):
        _govern(clauses, at, Mood.DOUBTFUL)
        _take_longings_for_talk(clauses[max(at - _REACH, 0) : at], clause)
    elif Role.OR in clause.joints:
        _apply_or(clauses, at)


def _apply_or(clauses: Sequence[Clause], at: int) -> None:
    if clauses[at].mood is Mood.QUESTION:
        first = clauses[at - 1]  # "Buy 4 in Kent, or should it be Essex?", "Could 2 go to Kent for me, or was it…?"
        commands = first.is_imperative or first.marks >= {Role.CAN, Role.ME}
        _govern(clauses, at, Mood.DOUBTFUL if commands else Mood.QUESTION)
    elif at and _is_an_alternative(clauses[at]):
        _doubt_a_choice(clauses, at)


def _is_an_alternative(clause: Clause) -> bool:
    if clause.mood is Mood.DOUBTFUL:  # "or maybe Essex"
        return clause.has_objects and not clause.verbs
    if clause.mood is Mood.CANCELLED:
        return Role.CANCEL not in clause.marks  # "cancel the fort, or the move"
    return clause.mood is Mood.ORDER and (clause.has_goods or (bool(clause.armies) and Role.WILL not in clause.marks))


def _doubt_a_choice(clauses: Sequence[Clause], at: int) -> None:
    clauses[at].mood = Mood.ORDER  # so that the doubt reaches back past it
    _govern(clauses, at + 1, Mood.DOUBTFUL)
    lead = clauses[at - 2].goods
    if at > 1 and lead.count and not (lead.kind or clauses[at].goods.counted):  # "buy 3, guards or boats"
        _govern(clauses, at - 1, Mood.DOUBTFUL)


def looks_back(clauses: Sequence[Clause]) -> bool:
    """Whether a sentence only sets a condition on the one before: "But only if he leaves.", "If so, they stay.\""""
    conditions = [clause for clause in clauses if clause.leads_with(Role.IF) and not _only_asks(clause)]
    others = [clause for clause in clauses if not clause.leads_with(Role.IF)]
    if not conditions or any(
        c.goods.kind or c.text or c.destination or c.gold or c.origin or c.armies or _deals(c) for c in others
    ):
        return False
    if conditions[0].first_word == "otherwise":  # it belongs to a condition of its own
        return False
    if any(Role.INSTEAD in clause.marks and clause.places for clause in others):
        return True
    if any(clause.wording & {"back", "retreat", "abort"} and len(clause.phrases) == 1 for clause in others):
        return True
    if any(clause.wording >= {"mine", "turn", "back"} for clause in others):
        return True
    if any(Role.UNDO in clause.marks or (_points_back(clause) and _calls_off(clause)) for clause in clauses):
        return True
    idle = not any(clause.unknown or clause.verbs or clause.player or Role.ASSENT in clause.marks for clause in others)
    first = conditions[0]
    return first.is_only_a_condition and (
        first.first_word == "only if" or (idle and bool(first.player or first.source))
    )


def _only_asks(clause: Clause) -> bool:
    return clause.mood is Mood.QUESTION and clause.first_word == "should"


def _deals(clause: Clause) -> bool:
    return bool(clause.firm_acts - {HOLD}) and Role.PLAYER in clause.marks and not clause.theirs


def _points_back(clause: Clause) -> bool:
    return clause.goods.pronoun or Role.ASSENT in clause.marks  # "don't do it"


def _calls_off(clause: Clause) -> bool:
    turns_back = MOVE in clause.acts and not clause.leads_with(Role.IF)
    return (
        turns_back
        or HOLD in clause.acts
        or (bool(clause.marks & {Role.CANCEL, Role.NOT}) and not clause.leads_with(Role.IF))
    )


def _asks_what_if(clauses: Sequence[Clause]) -> bool:
    """As "If I bought a boat, could it sail at once?" does, and "If he leaves, could you attack?" does not."""
    first = next((clause for clause in clauses if clause.has_objects or clause.verbs), None)
    if clauses and clauses[-1].wording >= {"if", "i", "wanted"} and clauses[0].leads_with(Role.CAN):
        return True  # "Could I buy 10 if I wanted?"
    if first is None or not first.leads_with(Role.IF) or any(Role.PLEASE in clause.marks for clause in clauses):
        return False
    return Role.WE in first.marks


def _supposes(subject: Clause, clause: Clause) -> bool:
    """As in "only a fool would send 4" and "a fort in Kent would bring that to 31"."""
    are_live = {subject.mood, clause.mood} <= {Mood.ORDER, Mood.DOUBTFUL}
    return are_live and not clause.joints and clause.phrases[0].head.text.casefold() == "would"


def _are_one_subject(first: Clause, second: Clause) -> bool:
    """As in "3 guards and a fort can wait", where what is said of the second is said of both."""
    is_bare = first.goods.kind and not (first.verbs or first.marks or first.destination)
    is_listed = second.joints == {Role.AND} and second.phrases[0].goods and not (second.goods.definite or second.verbs)
    return bool(is_bare and is_listed and second.goods.kind and second.wording & {"are", "were", "would", "wait"})


def _dates_it(clause: Clause) -> bool:
    """As the last words of "the big push, 6 guards to Kent, comes next year" do."""
    verb, *rest = clause.phrases
    is_a_predicate = verb.head.role in (Role.VERB, Role.IS) and verb.head.text.endswith("s")
    return is_a_predicate and [phrase.head.role for phrase in rest] == [Role.LATER]


def _puts_off_a_wish(wish: Clause, clause: Clause) -> bool:
    """As in "it would be lovely to attack, and one day I shall"."""
    return "would" in wish.wording and clause.marks == {Role.LATER, Role.WE, Role.WILL} and not clause.verbs


def _passes_judgement(before: Clause, clause: Clause) -> bool:
    """As the last words of "his other idea, 3 guards to Kent, is daft" do."""
    is_set_off = before.joints == clause.joints == {Role.COMMA} and before.mood is Mood.ORDER and before.has_goods
    return is_set_off and clause.first_word in ("is", "was") and clause.unknown > 0 and not clause.has_objects


def _takes_back(before: Clause, clause: Clause) -> bool:
    """As in "I'd love a fort, but I can't afford one"."""
    if clause.first_word == "either" and clause.goods.kind:  # "buy 3, either guards or boats"
        return bool(before.goods.count) and not before.goods.kind
    if Role.BUT not in clause.joints or clause.goods.kind or clause.source or clause.destination:
        return False
    if clause.first_word == "one" and clause.wording >= {"has", "to"} and clause.unknown:  # "but one has to try"
        return False
    wished = any(phrase.head.text.casefold() in ("would", "'d", "wanted") for phrase in before.phrases)
    wished |= Role.ASSENT in before.marks
    lessens = (
        clause.goods.count
        and not clause.goods.stranger
        and clause.acts <= {WANT, BUY, MOVE}
        and Role.WE in clause.marks
    )
    return (
        wished
        or bool(lessens and Role.SO not in clause.joints and Role.HAS not in clause.marks)
        or (bool(clause.marks & {Role.NOT, Role.HAS}) and bool(clause.marks & {Role.CAN, Role.HAS}))
    )


def _take_longings_for_talk(wishes: Sequence[Clause], reason: Clause) -> None:
    """As in "I'd love a fort, but…" and "a fort would be nice, but I can't…"."""
    if any(wish.wording & {"love", "nice", "lovely"} for wish in wishes) and Role.IF not in reason.marks:
        for wish in wishes:
            wish.muses = wish.mood is Mood.DOUBTFUL


def _gives_up_a_longing(first: Clause, clause: Clause) -> bool:
    """As in "I'd love a fort and ten guards, but never mind"."""
    longs = Role.WILL in first.marks and any(verb.text.casefold() == "love" for verb in first.verbs)
    return (
        longs
        and Role.BUT in clause.joints
        and (not clause.goods.kind or (clause.goods.definite and not clause.destination))
    )


def _trails(clauses: Sequence[Clause], at: int) -> bool:
    """Whether an "if" looks back. One with an order of its own after it looks forward, unless nothing parts it."""
    clause = clauses[at]
    if clause.phrases[0].head.text.casefold() in ("otherwise", "or else", "failing that"):
        return False
    if Role.OPEN in clause.joints or (clause.first_word in ("only if", "not if") and Role.BUT in clause.joints):
        return True
    followed = any(
        Role.AND not in other.joints and other.verbs and not (other.theirs or other.leads_with(Role.IF))
        for other in takewhile(lambda other: Role.BECAUSE not in other.marks, clauses[at + 1 : at + 3])
    )
    return not (followed and clause.joints) and not clause.joints & {Role.AND, Role.THEN}


def _govern(clauses: Sequence[Clause], at: int, mood: Mood) -> None:
    """Gives a mood to the orders before a clause, back to the last pause."""
    for clause in reversed(clauses[max(at - _REACH, 0) : at]):
        if clause.mood is Mood.ORDER or (clause.mood is Mood.CANCELLED and mood in _QUERIED):
            clause.mood = mood
        elif clause.mood is mood or (clause.mood is Mood.DENIED and Role.WILL in clause.marks and not clause.verbs):
            break  # "…, 3 won't be enough if he comes"
        if (
            (clause.has_objects or (clause.verbs and clause.joints >= {Role.COMMA, Role.AND}))
            and clause.joints & {Role.COMMA, Role.BUT}
            and (clause.verbs or clause.goods.kind or Role.AND in clause.joints)
        ):
            break


def _is_request(sentence: Sentence, clauses: Sequence[Clause]) -> bool:
    """ "Could you send…?" is an order. "Can I send…?" may be asking what the rules allow."""
    if any(clause.mood is Mood.QUESTION or Role.PLEASE in clause.marks or clause.text for clause in clauses):
        return True
    if sentence.tokens[-2:][0].text.casefold() in ("ok", "okay", "yeah", "right") and len(clauses) == 1:
        return not clauses[0].marks & {Role.IS, Role.FIGURE}
    opener = next((clause for clause in clauses if Role.CAN in clause.marks), None)
    if opener is None:
        return not (clauses and (clauses[-1].has_objects or clauses[-1].marks & {Role.AFRESH, Role.CANCEL}))
    if opener.origin and opener.destination and Role.WE in opener.marks and "get" in (v.text for v in opener.verbs):
        return False  # "Could I get 4 from Kent to Essex?"
    asks_leave = Role.WE in opener.marks and any(token.text.casefold() == "can" for token in sentence.tokens)
    wants = WANT in opener.acts or any(clause.acts & {BUY, WANT} and clause.goods.count for clause in clauses)
    return wants or not (asks_leave and opener.firm_acts - {BUY})

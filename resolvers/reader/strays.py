"""The net under every rulebook: a clause that gave no order passes as story only if something shows it to be talk."""

from collections.abc import Sequence

from resolvers.reader.affairs import IDLE_VERBS
from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.english import BOTH, MOST, REST
from resolvers.reader.phrases import Phrase, Slot
from resolvers.reader.phrasing import Context
from resolvers.reader.vocabulary import BUY, GIVE, HOLD, MOVE, PASS, REINFORCE, WANT, Role, Tense, spelled_out

_BLUNT_VERBS = frozenset(spelled_out("move, attack, invade, conquer, capture, expand, spend, hire, recruit, fortify"))
_ASKING = frozenset({Role.WE, Role.WILL, Role.PLEASE, Role.NOW})
_TELLING = frozenset({Role.IS, Role.HAS, Role.TOTAL, Role.LEFT, Role.TREASURY, Role.FIGURE, Role.WONDER, Role.EXCEPT})


def is_stray(clause: Clause, context: Context) -> bool:
    view, heading = context.situation.view, context.heading
    present = view.units.get(clause.source.value, {}) if clause.source else {}
    if present and context.situation.player not in present:  # it is about another player's units
        return bool(clause.origin and clause.goods.kind) and _commands(clause)
    if _is_told_vaguely(clause, context) or _is_bound_for_a_place(clause) or _takes_a_stand(clause):
        return True
    if any(
        sign(clause)
        for sign in (
            _acts_on_a_name,
            _wants_them_somewhere,
            _answers_with_a_name,
            _names_an_army,
            _is_a_dealing_in_brief,
            _points_the_way,
            _buys_anothers,
            _hands_over_a_sum,
        )
    ):
        return True
    if clause.marks & _TELLING or (clause.acts | heading.acts | clause.implied) & {HOLD, PASS} or clause.goods.foreign:
        return False
    if any(
        sign(clause, context) for sign in (_is_a_loose_place, _is_a_vague_command, _sends_what_was_mooted, _goes_too)
    ):
        return True
    if present and clause.goods.count and clause.goods.definite and MOVE in clause.acts and not clause.theirs:
        return True  # "let the four of Kent march on the traitor"
    is_meant = clause.is_imperative or clause.marks >= {Role.WE, Role.ANYWAY}
    if BUY in clause.acts and clause.goods.pronoun and is_meant:
        return True  # "hire them", "I am building it anyway"
    if clause.theirs:  # but "he" may be the unit that was just spoken of
        goes = clause.first_word == "he" and clause.destination and clause.acts == {MOVE} and not clause.has_goods
        return bool(clause.gold and not clause.verbs) or bool(goes and context.focus.kind and not clause.unknown)
    is_allotted = (clause.goods.count or clause.gold or clause.qualities) and clause.armies_after(Role.FOR, Role.IN)
    if clause.armies and (clause.verbs or clause.source or clause.destination or is_allotted):
        return clause.unknown <= 2
    return _commands(clause) or _only_names_things(clause, context)


def is_held_in_suspense(clause: Clause, context: Context) -> bool:
    """Whether a condition is all that a vague order goes on to: "attack wherever is easiest", "boats as needed"."""
    is_the_consequence = clause.joints & {Role.COMMA, Role.THEN} and not (clause.theirs or clause.leads_with(Role.IF))
    if (clause.verbs or is_the_consequence) and is_stray(clause, context):
        return True
    condition = context.focus.remark
    if is_the_consequence and clause.is_imperative and clause.acts & {MOVE, BUY} and condition.leads_with(Role.IF):
        return bool(condition.names)  # "if Lot leaves Kent, move in"
    is_terse = len(clause.phrases) == 1 and bool(clause.first_word) and not clause.leads_with(Role.IF)
    is_blunt = clause.first_word in _BLUNT_VERBS or any(verb.sense.tense is Tense.NOUN for verb in clause.verbs)
    wants_to_buy = clause.acts >= {WANT, BUY} and not clause.theirs
    return (is_terse and (is_blunt or clause.goods.plural)) or wants_to_buy


def _is_bound_for_a_place(clause: Clause) -> bool:
    """A number and a place that it is "for" or goes "to" are seldom talk, whatever else is said."""
    is_led = any(p.head.role is Role.PLACE and p.led_by in (Role.TO, Role.FOR) for p in clause.phrases)
    is_idle = clause.theirs or clause.goods.stranger or clause.goods.foreign or clause.marks & {Role.HAS, Role.TOTAL}
    return is_led and bool(clause.goods.count) and not is_idle and HOLD not in clause.acts | clause.implied


def _sends_what_was_mooted(clause: Clause, context: Context) -> bool:
    """As "Please send them now" does, after talk of a journey that was never ordered."""
    focus, is_bidden = context.focus, clause.is_imperative or clause.leads_with(Role.PLEASE)
    points = clause.goods.pronoun or clause.goods.amount == BOTH
    return is_bidden and points and clause.acts == {MOVE} and bool(focus.kind and focus.destination) and not focus.act


def _goes_too(clause: Clause, context: Context) -> bool:
    """As "and so do Kent's" says, after a move, and "same for the archers" or "Lot too" after any order."""
    if context.before and not context.focus.remark.phrases and _only_adds_a_name(clause):
        return True
    if clause.first_word == "same" and clause.goods.kind and clause.phrases[-1].led_by is Role.FOR:
        return bool(context.focus.act)
    return context.focus.act == MOVE and clause.marks == {Role.TOO, Role.POSSESSIVE} and clause.source is not None


def _only_adds_a_name(clause: Clause) -> bool:
    named = [phrase for phrase in clause.phrases if phrase.head.role is not Role.TOO]
    is_added = Role.TOO in clause.marks or (Role.AND in clause.joints and clause.is_last)
    is_a_name = bool(clause.names) or (bool(clause.goods.kind) and not (clause.goods.definite or named[0].led_by))
    return len(named) == 1 and is_added and is_a_name


def _is_told_vaguely(clause: Clause, context: Context) -> bool:
    """As in "as for the Kent guards, spread them about", where a verb that we lack acts on the player's units."""
    verb, *rest = clause.phrases
    units, commands = context.focus.remark.goods, verb.head.role is Role.UNKNOWN and not verb.head.is_inflected
    are_named = context.focus.near and units.kind and units.place and not (units.foreign or context.focus.remark.verbs)
    return bool(commands and are_named and rest and rest[0].goods and rest[0].goods.pronoun and not verb.led_by)


def _is_a_loose_place(clause: Clause, context: Context) -> bool:
    """The last word of "Kent and Essex:" or of "Objective: Essex", or a place that a list of them has lost."""
    heading, focus = context.heading, context.focus
    is_listed = focus.near and focus.act and clause.joints == {Role.AND} and clause.phrases[0].slot is Slot.PLACE
    if is_listed and not (clause.verbs or clause.has_goods or clause.unknown):
        return True
    if len(clause.phrases) == 2 and clause.places and clause.phrases[1].led_by is Role.FOR and clause.goods.pronoun:
        return True  # "Essex for them."
    if len(clause.phrases) == 1 and clause.destination and clause.joints & {Role.AND, Role.BUT} and not focus.act:
        return True  # "So only 2, and to Essex."
    is_second = heading.at is not None and Role.AND in clause.joints
    is_aim = MOVE in heading.acts and Role.COLON in clause.joints
    is_aim |= focus.remark.mood is Mood.DENIED and focus.remark.destination is not None  # "Not to Kent. Essex."
    return len(clause.phrases) == 1 and bool(clause.places) and bool(is_second or is_aim or heading.goods.kind)


def _is_a_vague_command(clause: Clause, context: Context) -> bool:
    """An imperative that goes on from an order, or has a verb that is seldom a figure of speech: "spend wisely"."""
    verb = clause.phrases[0].head
    if verb.role is not Role.VERB or verb.sense.tense is not Tense.BARE or clause.phrases[0].led_by or clause.gold:
        return False
    if clause.goods.pronoun or Role.COLON in clause.joints:
        return False
    goes_on = context.focus.near and bool(context.focus.act) and bool(clause.joints & {Role.AND, Role.THEN})
    signs = (goes_on and bool(clause.firm_acts), verb.text.casefold() in _BLUNT_VERBS, len(clause.phrases) > 1)
    return sum(signs) > 1


def _commands(clause: Clause) -> bool:
    """As "Invade Ireland" and "Help Lot" do, and "Take care" does not."""
    first, *rest = [phrase for phrase in clause.phrases if phrase.head.role is not Role.PLEASE] or clause.phrases
    if first.slot is not Slot.VERB or not rest or clause.unknown > 2 or first.head.sense.tense is not Tense.BARE:
        return False
    if Role.COLON in clause.joints:  # "Intent: secure Wales"
        return False
    act, thing = first.head.value, rest[0]
    if thing.goods and thing.goods.kind and thing.goods.definite and not thing.led_by and act in (MOVE, WANT):
        return True
    if thing.goods and thing.goods.amount in (REST, MOST) and act in (BUY, WANT, GIVE):
        return not thing.goods.stranger and Role.OF not in [phrase.led_by for phrase in rest]
    if thing.slot is Slot.PLAYER and not thing.led_by:
        return act in (GIVE, REINFORCE) and clause.unknown <= (act == GIVE) and not clause.goods.stranger
    is_strange = thing.head.role is Role.UNKNOWN
    is_name = is_strange and thing.head.text.istitle() and (first.head.sense.aimed or thing.led_by is Role.TO)
    return (act == MOVE and is_name) or (act == BUY and is_strange and len(rest) == 1 and not clause.joints)


def _only_names_things(clause: Clause, context: Context) -> bool:
    """Such as "Two please" or "the rest in Kent", which have no other words to make talk of them."""
    goods = clause.goods
    if goods.count and (clause.origin or goods.new or Role.NEW in clause.marks) and not goods.stranger:
        return True
    if clause.unknown or goods.stranger or Role.REFUSAL in clause.marks:
        return False
    if goods.pronoun:
        return bool(goods.count) and (bool(clause.source or clause.destination) or not context.focus.act)
    if goods.kind:  # and a word that we pass over, as in "guards south"
        return not (goods.definite or clause.verbs or clause.source or clause.joints)
    if len(clause.phrases) == 1 and clause.is_last and clause.first_word.isalnum() and not clause.joints:
        is_an_answer = 0 < (goods.count or 0) < 20  # "Three.", to a quoted question
        return is_an_answer and not (goods.definite or context.keeps_accounts)
    if goods.count and clause.wording >= {"will", "do"} and context.focus.remark.mood is Mood.TALK:
        return len(clause.phrases) == 2  # "Three will do."
    if goods.count and Role.BUT in clause.joints and context.focus.remark.mood is Mood.DENIED and context.focus.near:
        return len(clause.phrases) == 1  # "not 5 guards but 3"
    if goods.count and goods.amount == REST and context.focus.act == MOVE and context.focus.near:
        return True
    placed = clause.source or clause.destination or clause.player
    return bool((goods.counted and placed) or (goods.count and Role.PLEASE in clause.marks))


def _acts_on_a_name(clause: Clause) -> bool:
    """As "Block Lot" and "I am dealing with Kent" do. Few verbs only feel or say, so it is those that are listed."""
    named = next((at for at, p in enumerate(clause.phrases) if p.head.role in (Role.PLACE, Role.PLAYER)), 0)
    lead = [phrase for phrase in clause.phrases[:named] if phrase.head.role not in _ASKING]
    if not (lead and clause.names and clause.first_word) or clause.phrases[named].head.guessed or _only_tells(clause):
        return False
    verb = lead[0].head
    if verb.role not in (Role.VERB, Role.UNKNOWN) or lead[0].led_by or lead[0].goods:
        return False
    if Role.WE in clause.marks:
        return not (verb.sense.tense is Tense.PAST or clause.goods.pronoun)
    is_bare = verb.sense.tense is Tense.BARE if verb.role is Role.VERB else _may_be_a_verb(clause, lead)
    return is_bare and clause.joints <= {Role.AND, Role.COMMA, Role.THEN}


def _only_tells(clause: Clause) -> bool:
    states = clause.marks & {Role.IS, Role.HAS, Role.WONDER} or clause.acts & {HOLD, PASS}
    is_a_tale = clause.unknown > 3 or any(phrase.head.narrates for phrase in clause.phrases)
    travels = clause.origin and clause.destination  # which the rulebook has weighed already
    return bool(clause.theirs or states or is_a_tale or travels or clause.wording & IDLE_VERBS)


def _may_be_a_verb(clause: Clause, lead: Sequence[Phrase]) -> bool:
    """Not so the first word of "Good luck to Lot" or of "Seen Lot's letter?\""""
    word, following = lead[0].head, lead[1:2]
    if clause.first_word == "do":  # "do something about Kent"
        return "about" in clause.wording
    is_followed = any(p.slot is Slot.WORD and not p.led_by and p.head.role not in (Role.THE, Role.A) for p in following)
    is_bare = not (word.is_inflected or word.text.endswith(("en", "ever")))
    return is_bare and word.text.casefold() == clause.first_word and not is_followed


def _wants_them_somewhere(clause: Clause) -> bool:
    """As "I want them in Kent" and "Kent needs defending" do."""
    is_wanted = WANT in clause.acts and clause.source is not None and not (clause.theirs or clause.unknown)
    return is_wanted and (REINFORCE in clause.acts or (clause.goods.pronoun and Role.WE in clause.marks))


def _answers_with_a_name(clause: Clause) -> bool:
    """As "With Lot" does, under a quoted "Alliances"."""
    is_alone = len(clause.phrases) == 1 and clause.is_last and clause.first_word == "with" and not clause.joints
    return is_alone and Role.PLAYER in clause.marks


def _takes_a_stand(clause: Clause) -> bool:
    """As "I am backing Lot this turn" does, in a word that we lack."""
    return clause.marks >= {Role.WE, Role.NOW, Role.PLAYER} and clause.unknown <= 1 and not clause.verbs


def _names_an_army(clause: Clause) -> bool:
    return bool(clause.armies and clause.new_name) and not clause.theirs


def _is_a_dealing_in_brief(clause: Clause) -> bool:
    """As "Lot alliance" is, which only seems to have him for its subject."""
    _, *rest = clause.phrases
    is_a_deed = bool(rest) and rest[0].slot is Slot.VERB and rest[0].head.sense.tense in (Tense.BARE, Tense.NOUN)
    is_brief = len(clause.wording) <= 4 and clause.marks == {Role.PLAYER} and not (clause.source or clause.destination)
    return clause.theirs and is_a_deed and is_brief and bool(clause.acts - {MOVE, HOLD, PASS, BUY, WANT, GIVE})


def _points_the_way(clause: Clause) -> bool:
    """As "go there instead" does."""
    return clause.is_imperative and clause.acts == {MOVE} and clause.marks == {Role.THERE, Role.INSTEAD}


def _buys_anothers(clause: Clause) -> bool:
    """As "hire 6 of Lot's guards" does."""
    return clause.is_imperative and BUY in clause.acts and clause.goods.foreign and bool(clause.goods.count)


def _hands_over_a_sum(clause: Clause) -> bool:
    """As "send Lot 50 gold to help him out" does."""
    return clause.is_imperative and clause.verbs[0].value in (GIVE, MOVE) and bool(clause.gold and clause.player)

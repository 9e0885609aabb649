"""The English words whose role turns on their neighbours, each with an example."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from resolvers.reader.english import ALL, MOST, REST, SOME
from resolvers.reader.markers import PRECAUTIONS
from resolvers.reader.neighbours import EDGE, Around
from resolvers.reader.vocabulary import BUY, HOLD, MOVE, PASS, SWEEPING, UNKNOWN_ACT, WANT, Role, Tense, spelled_out

_DEEDS = SWEEPING | {Role.VERB, Role.FILLER, Role.CANCEL}
_PAUSES = (Role.STOP, Role.COMMA, Role.DASH, Role.OPEN)
_LISTED = (Role.PLACE, Role.PLAYER, Role.UNIT, Role.NUMBER, Role.A, Role.THE, Role.TO, Role.IN)
_SUBJECTS = (Role.WE, Role.UNIT, Role.THEM, Role.PLACE)
_IN_A_SUBJECT = frozenset({Role.AMOUNT, Role.OF, Role.THE, Role.PLACE, Role.POSSESSIVE, Role.UNIT, Role.IN, Role.FROM})
_AFTER_A_SUBJECT = (*_PAUSES, Role.VERB, Role.TO, Role.CAN, Role.WILL, Role.FILLER)
_NAMES = frozenset({Role.PLACE, Role.PLAYER, Role.ARMY})
_NUMBERED = frozenset(spelled_out("order, item, move, point, action, edit, update, revision"))
_FIRST_PICTURE = "\U0001f000"
_THINKING = "think, believe, reckon, say, assume, suspect, fear, bet, predict, guess, know, hope, swear"


class Shift(NamedTuple):
    words: str | Role  # a word list, or the role that the word would otherwise play
    role: Role
    applies: Callable[[Around], object]


def _before(*roles: Role) -> Callable[[Around], bool]:
    """The word comes just before words of these roles, in this order."""
    return lambda a: (a.after.role, a.later.role, a.last.role)[: len(roles)] == roles


def _after(*roles: Role) -> Callable[[Around], bool]:
    """The word comes just after a word of any of these roles."""
    return lambda a: a.before.role in roles


def _follows(*words: str) -> Callable[[Around], bool]:
    return lambda a: a.before.text.casefold() in words


def _between(first: Role, second: Role) -> Callable[[Around], bool]:
    return lambda a: a.before.role is first and a.after.role is second


def _ends_a_run(a: Around) -> bool:
    return a.after.role in _PAUSES


def _excepts(a: Around) -> bool:
    are_all = {a.before.value, a.earlier.value} & {ALL, REST} and a.before.role is not Role.UNKNOWN
    if a.before.role in (Role.UNIT, Role.PLACE) and a.after.role is Role.NUMBER and a.later.role in _AFTER_A_SUBJECT:
        subject = takewhile(lambda word: word.role in _IN_A_SUBJECT, reversed(a.settled[-8:]))
        return a.later.value != HOLD and any(word.value == ALL for word in subject)  # "all my guards in Kent but one"
    return a.after.role in (Role.NUMBER, Role.THE) and bool(are_all)


def _counts_units(a: Around) -> bool:
    return a.after.role in (Role.NUMBER, Role.A) and a.later.role is Role.UNIT


def _is_a_part(a: Around) -> bool:
    whole = a.later if a.after.role is Role.THE else a.after
    return a.before.role is Role.NUMBER and whole.role is Role.NUMBER


def _settles_a_number(a: Around) -> bool:
    """As in "scrap that, 1 is enough"."""
    ends_in_units = (a.earlier.role, a.before.role) == (Role.NUMBER, Role.UNIT) and _ends_a_run(a)
    return (a.before.role is Role.NUMBER or ends_in_units) and any(
        word.role in (Role.UNDO, Role.ACTUALLY) for word in a.settled[-4:]
    )


def _puts_a_number_to_it(a: Around) -> bool:
    """As in "a few guards, say three"."""
    return _between(Role.COMMA, Role.NUMBER)(a) and any(word.value == SOME for word in a.settled[-5:])


def _takes_a_place(a: Around) -> bool:
    """As in "two guards pick up Kent", but not "the boat picks up Kent guards"."""
    subject = a.earlier if a.before.role in (Role.CAN, Role.WILL, Role.FILLER) else a.before
    is_a_force = subject.role in (Role.UNIT, Role.NUMBER, Role.PLACE, Role.THEM)
    is_cargo = a.later.role is Role.UNIT or (a.later.role, a.last.role) == (Role.AND, Role.PLACE)
    return is_a_force and a.after.role is Role.PLACE and not is_cargo


def _counts_many(a: Around) -> bool:
    return a.after.role is Role.NUMBER and a.later.sense.plural


def _places_them_all(a: Around) -> bool:
    return a.before.role is Role.COMMA and a.after.role in (Role.IN, Role.FROM) and a.last.role in _PAUSES


def _adds(a: Around) -> bool:
    labelled = a.before.role is Role.PLACE and a.earlier.role in (*_PAUSES, Role.COLON, Role.AND)
    labelled &= a.token.end == a.after.start and (a.earlier.role is not Role.AND or a.before.end < a.token.start)
    labelled |= (a.earlier.role, a.before.role) == (Role.PLACE, Role.COLON)
    is_signed = a.before.role is Role.COMMA and a.token.end == a.after.start
    return labelled or ((a.before is EDGE or is_signed) and a.after.role is Role.NUMBER)


def _counts_orders(a: Around) -> bool:
    noun, label = a.after.text.casefold(), (a.earlier if a.before.text == "#" else a.before).text.casefold()
    if noun in ("moves", "purchases", "orders", "things", "items", "questions", "buys"):
        return a.later.role in (*_PAUSES, Role.COLON, Role.AND, Role.NOW)
    if noun in ("move", "purchase", "order"):
        return a.later.role is Role.COLON or (a.later.role in (Role.FILLER, Role.NOW) and a.last.role is Role.COLON)
    opens = a.earlier.role in _PAUSES or a.before.text == "#"
    is_a_label = label in _NUMBERED and opens
    return is_a_label and a.after.role in (Role.COLON, Role.CLOSE, Role.IS, Role.DASH)


def _ends_a_journey(a: Around) -> bool:
    """As in "from Kent until Essex", and not "until Essex falls"."""
    is_a_subject = a.later.role in (Role.IS, Role.VERB, Role.UNKNOWN, Role.HAS, Role.POSSESSIVE)
    return a.after.role is Role.PLACE and not is_a_subject and not any(word.value == HOLD for word in a.settled[-6:])


def _parts_two_places(a: Around) -> bool:
    """As in "three guards Kent for Essex"."""
    return a.earlier.role is Role.UNIT and _between(Role.PLACE, Role.PLACE)(a) and a.later.role in _PAUSES


def _is_texted(a: Around) -> bool:
    before = (a.earlier.role, a.before.role)
    is_counted = before == (Role.NUMBER, Role.UNIT) and a.later.role in (*_PAUSES, Role.PLEASE, Role.AND)
    is_placed = before in ((Role.FROM, Role.PLACE), (Role.UNIT, Role.PLACE)) and a.later.role not in (
        Role.NUMBER,
        Role.UNIT,
    )
    is_placed |= before == (Role.PLACE, Role.UNIT) and _is_counted_already(a) and a.later.role in (*_PAUSES, Role.AND)
    return a.after.role is Role.PLACE and (is_counted or (a.token.text == "2" and is_placed))


def _is_counted_already(a: Around) -> bool:
    """As "2 Kent guards" and "Kent guard" are. An abbreviation may stand for several."""
    is_one = len(a.before.text) > 3 and not (a.before.sense.plural or a.before.sense.collective)
    return is_one or any(word.role is Role.NUMBER for word in a.settled[-3:-2])


def _is_dictated(a: Around) -> bool:
    goes = a.before.value == MOVE and a.before.text.casefold() in ("goes", "moves", "marches", "sails", "rides")
    return goes and a.after.role is Role.PLACE and a.later.role not in (Role.UNIT, Role.TO, Role.POSSESSIVE)


def _presents_units(a: Around) -> bool:
    return a.after.text in ("'s", "is") and a.later.role in (Role.NUMBER, Role.A) and a.last.role is Role.UNIT


def _shortens(a: Around) -> bool:
    word = a.before.text.casefold()
    if a.after.role is Role.NUMBER and word in ("n", "nr", "qty"):
        return True
    if word in ("incl", "excl", "approx", "esp", "viz", "cf", "vs") and a.after is not EDGE:
        return True
    is_clipped = a.before.role is Role.UNIT and len(word) > 1 and not set(word) & set("aeiou")
    return is_clipped and a.earlier.role is Role.NUMBER and a.after is not EDGE


def _departs(a: Around) -> bool:
    place = a.later if a.after.role is Role.THE else a.after
    subject = a.earlier if a.before.role is Role.WILL else a.before
    return subject.role in (Role.UNIT, Role.NUMBER, Role.THEM) and place.role is Role.PLACE


def _is_a_likeness(a: Around) -> bool:
    word = a.before.text.casefold()
    return word.startswith(("feel", "felt", "look", "sound", "seem")) or a.before.narrates


def _is_expected(a: Around) -> bool:
    is_a_sum = a.later.role is Role.GOLD or a.later.sense.tense is Tense.NOUN
    is_owed = is_a_sum and a.after.role in (Role.AMOUNT, Role.THE) and a.last.role is Role.FROM
    return is_owed or _before(Role.NUMBER, Role.GOLD)(a)


def _gives_a_total(a: Around) -> bool:
    """As in "that's 7 in Kent"."""
    is_a_count = _before(Role.NUMBER, Role.IN)(a) or _before(Role.NUMBER, Role.AND, Role.HAS)(a)
    return is_a_count and _follows("that")(a)


def _bids_units(a: Around) -> bool:
    if a.before.role is Role.IS:
        return a.earlier.role is Role.UNIT and a.after.role is Role.TO
    is_ones_own = a.before.role in (Role.WE, Role.RULER) or a.earlier.role is Role.WE or a.before.text == "I've"
    are_units = a.after.role in (Role.NUMBER, Role.THE) and Role.UNIT in (a.later.role, a.last.role)
    return is_ones_own and are_units and a.before.text != "I"


def _opens_a_purpose(a: Around) -> bool:
    is_placed = (a.earlier.role, a.before.role) == (Role.IN, Role.PLACE)
    return is_placed and a.after.text in ("replace", "use") and a.later.role not in (Role.THEM, Role.HE)


def _looks_to_an_attack(a: Around) -> bool:
    """As in "buy 2 guards in Kent for the attack on Essex", which does not order that attack."""
    is_placed = (a.earlier.role, a.before.role) == (Role.IN, Role.PLACE)
    is_bought = any(word.role is Role.VERB and word.value == BUY for word in a.settled[-6:])
    return is_placed and is_bought and a.after.role in (Role.THE, Role.A) and a.later.value == MOVE


def _opens_a_reason(a: Around) -> bool:
    """Not so "as I march on Kent", which tells what is done at the same time."""
    ends_an_order = a.before.role in (Role.PLACE, Role.UNIT, Role.GOLD, Role.PLAYER)
    is_done_now = a.later.role is Role.VERB and a.later.sense.tense is not Tense.PAST
    is_told = a.after.role is Role.HEARSAY and a.after.text.casefold().startswith(("i ", "we "))  # "as I gather"
    return ends_an_order and (is_told or (a.after.role is Role.WE and not is_done_now))


def _dates_a_plan(a: Around) -> bool:
    """As in "as planned last turn, 3 guards in Kent"."""
    return a.before.text.casefold() in ("as planned", "as promised", "as agreed") and _ends_a_run(a)


def _hastens(a: Around) -> bool:
    """As in "two Kent guards will soon be in Essex". With no number, it is only a boast."""
    is_counted = any(word.role is Role.NUMBER for word in a.settled[-4:])
    return is_counted and (a.earlier.role, a.before.role) == (Role.UNIT, Role.WILL) and a.after.text == "be"


def _names_for_good(a: Around) -> bool:
    """As in "in future call me the Just", which begins now."""
    return Role.TEXT in (a.before.role, a.later.role, a.last.role) or a.earlier.role is Role.TEXT


def _echoes_an_order(a: Around) -> bool:
    """As in "4 guards to Kent, you ask?\""""
    follows_one = [word.role for word in a.settled[-3:-1]] == [Role.PLACE, Role.COMMA]
    return follows_one and a.before.text == "you" and a.after.text == "?"


def _opposes(a: Around) -> bool:
    """As in "I'm against a fort" and "I've decided against the fort and against paying"."""
    goes_on = a.before.role is Role.AND and any(w.role is Role.NOT and "against" in w.text for w in a.settled[-12:])
    is_a_stand = goes_on or a.before.text in ("am", "'m") or a.before.text.endswith("decided")
    return is_a_stand and a.after.role not in (Role.PLAYER, Role.PLACE)


def _opens_a_condition(a: Around) -> bool:
    """As "should" does before its subject: "should the enemy stir"."""
    is_a_subject = a.after.role in (Role.PLACE, Role.THE, Role.HIS, Role.A)
    is_a_subject |= a.after.text in ("any", "anyone", "someone")
    return a.before.role in (*_PAUSES, Role.BUT) and is_a_subject


def _is_courtly(a: Around) -> bool:
    """As in "I should be grateful if three guards might be sent"."""
    return a.after.text.startswith("be") and any(
        word.text.endswith(("grateful if", "obliged if")) for word in a.settled[-6:]
    )


def _makes_it_formal(a: Around) -> bool:
    """As in "I officially declare war". Of a purchase or a move, it suggests a cover story."""
    deals = a.after.role is Role.VERB and a.after.value not in (BUY, MOVE, HOLD, WANT, PASS)
    is_ones_own = a.before.role is Role.WE or _follows("'re", "'m", "am", "are")(a)
    return (deals and is_ones_own) or (a.before.role in (Role.HE, Role.PLAYER) and _ends_a_run(a))


def _waits_on_a_player(a: Around) -> bool:
    """As in "after Lot moves", but not "after Lot's attack" or "after Lot moved"."""
    return a.after.role is Role.PLAYER and a.later.role is Role.VERB and a.later.text.endswith("s")


def _names_what_was_promised(a: Around) -> bool:
    """As in "the gold that I promised him", and not "I promised Lot that I would"."""
    return a.later.role is not Role.WE and (a.later.text, a.last.role) != ("that", Role.WE)


def _is_a_decree(a: Around) -> bool:
    """As in "the king demands two guards go to Kent"."""
    return a.before.role is Role.RULER and (a.after.text == "that" or _counts_units(a))


def _is_a_picture_between_orders(a: Around) -> bool:
    if a.token.text < _FIRST_PICTURE:
        return False
    leads_to_a_wording = a.before.role is Role.UNIT and a.after.role is Role.VERB and a.later.role is Role.TEXT
    leads_to_units = a.before.role in (Role.PLEASE, Role.PLAYER) and _counts_units(a)
    return leads_to_a_wording or leads_to_units or a.before.role is Role.TEXT


def _illustrates(a: Around) -> bool:
    """Whether it is a picture of the units that have just been named."""
    is_a_picture = a.token.text >= _FIRST_PICTURE and a.before.role is not Role.NUMBER and _ends_a_run(a)
    return is_a_picture and any(word.value == a.token.value for word in a.settled[-8:] if word.text.isalpha())


def _gives_a_count(a: Around) -> bool:
    return (a.earlier.role, a.before.role) == (Role.STOP, Role.UNIT) and _before(Role.NUMBER, Role.STOP)(a)


def _is_a_bullet(a: Around) -> bool:
    """As the arrow is in "-> Kent guard to Essex"."""
    return (a.before.role, a.after.role, a.later.role, a.last.role) == (Role.STOP, Role.PLACE, Role.UNIT, Role.TO)


def _ties_two_places(a: Around) -> bool:
    return a.before.role is a.after.role is Role.PLACE and a.before.end + 1 == a.after.start


def _is_no_command(a: Around) -> bool:
    is_a_noun = a.before.role in (Role.THE, Role.HIS, Role.A, Role.OPEN, Role.FOR, Role.ON, Role.IS)
    return a.token.value == UNKNOWN_ACT and is_a_noun and a.token.sense.tense is not Tense.PAST


def _names_a_price(a: Around) -> bool:
    """As the last word of "8 gold for the peace" does."""
    is_paid_for = [word.role for word in a.settled[-3:]] == [Role.GOLD, Role.FOR, Role.THE]
    return is_paid_for and a.token.sense.tense is Tense.NOUN and _ends_a_run(a)


def _only_says_where(a: Around) -> bool:
    word = a.before.text.casefold()
    is_relative = word in ("who", "which", "that") and a.earlier.role in (Role.UNIT, Role.NUMBER)
    return a.token.value == HOLD and (is_relative or word in ("already", "currently"))


def _is_progressive(a: Around) -> bool:
    return a.after.role is Role.VERB and a.after.sense.tense is Tense.PRESENT and not a.after.text.endswith("s")


def _is_thought_by_others(a: Around) -> bool:
    is_thought = a.after.role is Role.WE or a.after.text == "that"
    thinker = a.earlier if a.before.role is Role.TO else a.before
    return is_thought and thinker.role in (Role.UNKNOWN, Role.PLAYER, Role.THEM, Role.AMOUNT, Role.HE)


def _quotes_a_move(a: Around) -> bool:
    return a.token.text.isupper() and a.before.role is Role.PLACE and "A" in (a.after.text, a.later.text)


def _interrupts(a: Around) -> bool:
    """Whether a "sorry" breaks off what was being said, and is no apology for something."""
    led = a.after.role in (Role.IN, Role.TO, Role.FROM) and a.later.role is Role.PLACE
    led |= a.after.text.casefold() == "not" and a.later.role in (Role.NUMBER, Role.PLACE, Role.UNIT)
    follows = a.before.role in (*_PAUSES, Role.PLACE, Role.UNIT, Role.NUMBER, Role.PLAYER, Role.GOLD, Role.ACTUALLY)
    goes_on = led or a.after.role in (*_PAUSES, Role.NUMBER, Role.PLACE, Role.UNIT)
    return (follows or a.before.text == "no") and goes_on


def _fumbles_a_number(a: Around) -> bool:
    number, end = (a.later, a.last) if a.after.role is Role.COMMA else (a.after, a.later)
    return a.before.role is Role.COMMA and number.role is Role.NUMBER and end.role in _PAUSES


def _takes_back(a: Around) -> bool:
    corrects = a.after.role in (Role.NUMBER, Role.PLACE) and a.later.role is not Role.UNIT
    return a.before.role in (Role.UNIT, Role.PLACE) and (corrects or a.after.role is Role.NOT)


def _tells_of_the_past(a: Around) -> bool:
    verb = a.last if a.later.role is Role.FILLER else a.later
    is_told = a.after.role is Role.WE or (a.after.role is Role.THE and a.later.role in (Role.UNIT, Role.UNKNOWN))
    verb = verb if a.after.role is Role.WE else a.last
    return is_told and (verb.narrates or verb.sense.tense is Tense.PAST)


def _is_the_rest_of_the_news(a: Around) -> bool:
    """An "otherwise" that answers no "if" in its own paragraph."""
    is_all = {a.after.text, a.last.text} & {"just", "only"} or a.later.text in ("quiet", "dull")
    lists = a.after.role is Role.COLON or (a.after.text, a.later.text) == ("it", "'s")
    return bool(is_all) or (lists and _follows_no_condition(a))


def _stands_for_number(a: Around) -> bool:
    """As in "cancel no. 3" and "No. 3 should read", but not "No. 3 guards to Kent"."""
    ends = a.last.role in (*_PAUSES, Role.IS, Role.INSTEAD) or a.last.text == "should"
    return a.after.text == "." and a.later.text.isdecimal() and (ends or a.before.role in (Role.CANCEL, Role.INSTEAD))


def _is_paid(a: Around) -> bool:
    """As in "pay her 3 gold"."""
    return a.before.role is Role.VERB and _before(Role.NUMBER, Role.GOLD)(a)


def _is_named_again(a: Around) -> bool:
    first = a.earlier if _between(Role.OPEN, Role.CLOSE)(a) else a.before
    is_another_name = first.text.casefold() != a.token.text.casefold() and (
        first is a.earlier or any(map(str.isdigit, first.text + a.token.text))
    )
    return first.role is Role.PLACE and first.value == a.token.value and is_another_name


def _is_narrowed(a: Around) -> bool:
    """As "scrap everything" is by "in Kent" or "about the fort"."""
    is_placed = a.after.role in (Role.IN, Role.FROM, Role.FOR, Role.TO) and bool(_NAMES & {a.later.role, a.last.role})
    return is_placed or a.after.text in ("about", "regarding", "else") or a.after.text.startswith(("waiting", "queued"))


def _follows_no_condition(a: Around) -> bool:
    return not any(word.role is Role.IF or word.text.casefold().startswith("if") for word in a.settled[-40:])


def _counts_turns(a: Around) -> bool:
    return a.earlier.role is Role.IN and a.before.role in (Role.NUMBER, Role.AMOUNT)


def _gives_a_price(a: Around) -> bool:
    """As in "5 guards in Kent is 20, and two boats makes 28"."""
    is_a_sum = a.after.role is Role.NUMBER and a.later.role in (*_PAUSES, Role.AND, Role.GOLD)
    is_counted = (a.earlier.role, a.before.role) == (Role.NUMBER, Role.UNIT) and a.earlier.sense.number > 1
    return is_a_sum and (
        is_counted or a.before.role is Role.EACH or (a.earlier.role, a.before.role) == (Role.IN, Role.PLACE)
    )


def _names_an_order(a: Around, noun: Role = Role.VERB) -> bool:
    is_named = a.after.role is Role.THE and a.later.role in (Role.VERB, noun)
    is_named |= a.after.text.casefold() in ("number", "item", "order", "#") and a.later.role is Role.NUMBER
    return is_named and a.before.role not in (Role.WE, Role.WILL, Role.TO, Role.NOT)


_COUNTS = (
    Shift("but, save, less", Role.EXCEPT, _excepts),  # all but one
    Shift("save", Role.EXCEPT, lambda a: a.before.role is Role.PLACE and a.after.text.casefold() == "one"),
    Shift("less", Role.EXCEPT, lambda a: a.after.role is Role.NUMBER and a.later.role in _PAUSES),
    Shift("out of", Role.OF, _is_a_part),  # 3 out of my 4
    Shift("both", Role.EACH, _between(Role.IN, Role.PLACE)),  # in both Kent and Essex
    Shift("both", Role.EACH, _between(Role.FOR, Role.PLACE)),
    Shift("both", Role.EACH, lambda a: a.earlier.role is Role.AND and _between(Role.PLACE, Role.VERB)(a)),
    Shift("all, both", Role.FILLER, _places_them_all),  # a fort and two guards, all in Kent
    Shift("more", Role.UNKNOWN, lambda a: a.before.text == "one" and a.after.role is Role.COLON),
    Shift("left", Role.LEFT, _between(Role.NUMBER, Role.WE)),  # with the 9 left I buy
    Shift("+", Role.MORE, _adds),  # Kent +2
    Shift("rest", Role.UNKNOWN, lambda a: a.before.role in (Role.PLACE, Role.UNIT) and a.after.role is Role.STOP),
    Shift("as", Role.TOO, lambda a: a.after.text in ("do", "does") and a.later.role is Role.PLACE),  # as do Kent's
    Shift("same again", Role.TOO, lambda a: a.after.role in (Role.IN, Role.FOR, Role.PLACE)),
    Shift(
        "do (that|it)",
        Role.TOO,
        lambda a: _after(*_PAUSES, Role.AND)(a) and _before(Role.FILLER, Role.IN, Role.PLACE)(a),
    ),
    Shift("minus", Role.FILLER, lambda a: a.before is EDGE and _counts_units(a)),  # in a column of costs
    Shift(
        "a bit", Role.FILLER, lambda a: _after(Role.VERB, Role.FILLER, Role.FROM)(a) and _before(Role.TO, Role.PLACE)(a)
    ),
    Shift("round", Role.FILLER, lambda a: a.after.role in (Role.FROM, Role.TO) and a.before.role is not Role.A),
    Shift("(is|are|'s) (enough|plenty)", Role.FILLER, _settles_a_number),
    Shift("say", Role.FILLER, _puts_a_number_to_it),
    Shift("third", Role.UNKNOWN, lambda a: a.before.text == "one" and a.after.role is not Role.OF),  # one third go
    Shift("are", Role.FILLER, lambda a: _follows("my orders")(a) and a.after.role is Role.NUMBER),
    Shift("her", Role.HE, _is_paid),
    Shift(Role.NUMBER, Role.FILLER, lambda a: a.after.text in ("question", "questions")),
    Shift("others", Role.FILLER, _after(Role.NUMBER)),  # two others go
    Shift("is, are, makes, make, (brings|bring|takes) it to, (comes|come) to", Role.FIGURE, _gives_a_price),
    Shift(Role.NUMBER, Role.FIGURE, lambda a: a.before.role is Role.FIGURE and a.before.text[0].isalpha()),
    Shift(Role.NUMBER, Role.FILLER, _counts_orders),  # two moves this turn; Order 2:
)
_PLACES = (
    Shift(Role.PLACE, Role.FILLER, _is_named_again),  # Poland (D11)
    Shift("leave[s], quit[s], depart[s]", Role.FROM, _departs),  # 3 guards leave Kent
    Shift("leave[s]", Role.FILLER, lambda a: a.before.role is Role.UNIT and _before(Role.FROM, Role.PLACE)(a)),
    Shift("empty, since", Role.FROM, _before(Role.PLACE, Role.TO)),  # empty Kent into Essex
    Shift("comes to", Role.TO, lambda a: _after(Role.PLACE, Role.UNIT, Role.NUMBER)(a) and a.leads_to_place()),
    Shift("until, till", Role.TO, _ends_a_journey),
    Shift("over", Role.VIA, lambda a: _after(Role.VERB, Role.PLACE)(a) and _before(Role.PLACE, Role.TO)(a)),
    Shift("on", Role.IN, lambda a: a.before.role is Role.UNIT and _before(Role.PLACE, Role.VERB)(a)),
    Shift("over", Role.VIA, lambda a: a.earlier.role is Role.TO and _between(Role.PLACE, Role.PLACE)(a)),
    Shift("since", Role.FROM, lambda a: a.after.role is Role.PLACE and a.later.text == "until"),
    Shift("too", Role.TO, _before(Role.PLACE)),
    Shift("two", Role.TO, lambda a: a.earlier.role is Role.FROM and _before(Role.PLACE, Role.STOP)(a)),
    Shift("two, 2", Role.TO, _is_dictated),  # the guard goes two Essex
    Shift("2", Role.TO, lambda a: a.before.text == "go" and _before(Role.THE, Role.PLACE)(a)),
    Shift("2", Role.TO, _is_texted),  # from Kent 2 Essex
    Shift("4", Role.FOR, _is_texted),  # one guard 4 Kent
    Shift("between", Role.UNKNOWN, lambda a: a.after.role in (Role.ME, Role.THEM)),
    Shift("between", Role.WITH, lambda a: a.after.role is Role.PLAYER and a.last.role is Role.ME),
    Shift("between", Role.TO, _between(Role.EVENLY, Role.PLACE)),
    Shift("(go|goes|going) with", Role.WITH, _after(Role.UNIT, Role.PLACE, Role.THEM, Role.IS)),  # …with the boat
    Shift("(go|goes) for", Role.TO, _after(Role.UNIT, Role.PLACE, Role.WILL)),
    Shift("going for", Role.TO, lambda a: a.earlier.role in (Role.UNIT, Role.PLACE) and a.after.role is Role.PLACE),
    Shift("(is|are) off, remove", Role.FILLER, lambda a: a.after.role in (Role.FROM, Role.TO)),  # remove to Kent
    Shift("remove[s]", Role.FILLER, lambda a: a.after.text.endswith(("self", "selves")) and a.later.role is Role.TO),
    Shift("for", Role.TO, _parts_two_places),
    Shift("man", Role.FILLER, _between(Role.TO, Role.PLACE)),
    Shift("aboard, on board", Role.MEANS, lambda a: a.after.role in (Role.IN, Role.AND, Role.COMMA, Role.STOP)),
    Shift("it", Role.THERE, lambda a: a.earlier.role is Role.UNIT and a.before.role is Role.ON),  # a fort on it
    Shift("put to", Role.TO, lambda a: a.before.value == HOLD),  # stay put to carry them
    Shift("pick[s] up, settle for", Role.TO, _takes_a_place),
    Shift("where", Role.THERE, lambda a: a.earlier.role is Role.PLACE and a.after.role in (Role.WE, Role.A)),
)


def _ends_a_telegrams_sentence(a: Around) -> bool:
    """Not so in "stop paying", "Stop the raid" or "would it stop Lot?"."""
    has_an_object = a.after.role in (Role.PLAYER, Role.HE, Role.THEM) and a.later.role is Role.STOP
    return a.after.sense.tense is not Tense.PRESENT and a.before.role not in _PAUSES and not has_an_object


def _points_from_a_name(a: Around) -> bool:
    name = next((word for word in (a.after, a.later, a.last) if word.text not in ("-", "=")), EDGE)
    return a.before.role in (Role.PLACE, Role.GOLD) and name.role in (Role.PLACE, Role.PLAYER)


_SIGNS = (
    Shift("<", Role.FROM, _points_from_a_name),  # Kent <- Essex
    Shift("<", Role.COLON, lambda a: a.before.role is Role.PLACE and a.after.text in ("-", "=")),  # Kent <- 2
    Shift("<", Role.FROM, lambda a: a.before.role is Role.UNIT and a.after.text == "-"),  # …<- 2 guards <- Essex
    Shift("/", Role.TO, lambda a: a.earlier.role is Role.UNIT and _ties_two_places(a)),  # 2 guards Kent/Essex
    Shift("/", Role.OR, _ties_two_places),
    Shift("/", Role.FILLER, lambda a: _between(Role.VERB, Role.VERB)(a) and a.later.role is Role.COLON),  # War/peace:
    Shift("?", Role.FILLER, _between(Role.GOLD, Role.CLOSE)),  # only the price is in doubt: (7 gold?)
    Shift("|", Role.STOP, lambda a: any(word.role is Role.COLON for word in a.settled[-8:])),  # Kent: 2 | Essex: 3
    Shift(":", Role.FILLER, lambda a: a.before.role in (Role.FROM, Role.TO, Role.VIA) and a.after.role is Role.PLACE),
    Shift(".", Role.FILLER, _shortens),  # 3 kts. to Kent
    Shift("no", Role.FILLER, lambda a: a.before.role is Role.NUMBER and a.before.end == a.token.start),  # 3no. guards
    Shift("no", Role.FILLER, _stands_for_number),
    Shift(".", Role.FILLER, lambda a: a.before.role is Role.FILLER and a.before.text.casefold() == "no"),
    Shift("->", Role.FILLER, lambda a: a.before.role is Role.CLOSE and _before(Role.NUMBER, Role.STOP)(a)),  # a balance
    Shift("=", Role.FILLER, _after(Role.FROM, Role.TO)),
    Shift(Role.FILLER, Role.COMMA, _is_a_picture_between_orders),  # 2 guards 🎉 attack Kent
    Shift("n", Role.FILLER, lambda a: a.after.text == "." and a.later.role is Role.NUMBER),  # n. 2 guards
    Shift("stop", Role.STOP, _ends_a_telegrams_sentence),
    Shift("period", Role.STOP, _after(Role.PLACE, Role.UNIT)),
    Shift("s, c", Role.BECAUSE, _quotes_a_move),  # Diplomacy's support and convoy do not order the move
)
_OTHER_SENSES = (
    Shift(Role.VERB, Role.UNKNOWN, _is_no_command),  # my scouts; (free)
    Shift(Role.VERB, Role.UNKNOWN, _names_a_price),
    Shift(Role.VERB, Role.HAS, _only_says_where),  # the two who guard Kent
    Shift(Role.RULER, Role.FILLER, lambda a: a.after.role is Role.PLAYER and a.later.sense.tense is not Tense.PAST),
    Shift(Role.AND, Role.WITH, lambda a: a.before.role in (Role.WE, Role.ME) and a.after.role is Role.PLAYER),
    Shift("(i|we) have, i've", Role.WE, lambda a: a.after.text.endswith("ed")),  # we have settled on
    Shift("(i|we) mean", Role.WE, _before(Role.TO, Role.VERB)),
    Shift("at home", Role.UNKNOWN, lambda a: _after(Role.MORE, Role.NUMBER)(a) and a.earlier.value != HOLD),
    Shift(
        "is",
        Role.FILLER,
        lambda a: (
            a.before.text == "which"
            and a.earlier.role is Role.COMMA
            and _counts_units(a)
            and any(t.role is Role.NOW for t in a.settled[-4:])
        ),
    ),
    Shift("is", Role.FILLER, _gives_a_count),  # Jester is 2.
    Shift("it", Role.FILLER, lambda a: a.before.role is Role.NOW and a.after.text in ("'s", "is")),  # this year it's
    Shift("it", Role.FILLER, _presents_units),  # so it's 2 guards
    Shift("'s, is", Role.FILLER, lambda a: a.before.role is Role.FILLER and a.before.text.casefold() == "it"),
    Shift("war", Role.UNKNOWN, lambda a: a.before.role in (Role.A, Role.NUMBER) and a.after.role is Role.UNKNOWN),
    Shift("people, peasants, harbour, port", Role.UNKNOWN, _after(Role.NUMBER, Role.A)),
    Shift("please", Role.BECAUSE, lambda a: a.before.text == "to" and a.after.role in (Role.PLAYER, Role.THE, Role.HE)),
    Shift("help", Role.UNKNOWN, _follows("god", "heaven")),
    Shift("like", Role.UNKNOWN, _is_a_likeness),  # I feel like a fool
    Shift("land", Role.UNKNOWN, lambda a: a.before.role in (Role.UNKNOWN, Role.AMOUNT, Role.MORE) and _ends_a_run(a)),
    Shift("those", Role.THEM, lambda a: a.before.value == BUY and _ends_a_run(a)),
    Shift("these, those", Role.THEM, _before(Role.AND, Role.THE)),  # these and the one already there
    Shift("existing, original", Role.THE, lambda a: a.after.role is Role.UNIT and a.before.role in _PAUSES),
    Shift("is, are", Role.FILLER, lambda a: a.before.role is Role.NUMBER and _before(Role.FOR, Role.PLACE)(a)),
    Shift("mine", Role.THEM, lambda a: a.before.value == MOVE),
    Shift("return", Role.FILLER, lambda a: _follows("in")(a) and a.after.role is not Role.FOR),
    Shift("r", Role.FILLER, _is_progressive),  # we r cooperating
    Shift("its", Role.THE, _before(Role.UNIT)),
    Shift("its", Role.FILLER, lambda a: a.after.role in (Role.NUMBER, Role.A) or a.after.text in ("just", "only")),
    Shift("board[s]", Role.BY, lambda a: a.before.role is Role.UNIT and a.after.role is Role.THE),
    Shift("realms", Role.UNKNOWN, _follows("empty", "free", "neutral", "nearby", "neighbouring")),
    Shift("carry", Role.LEFT, lambda a: a.after.role is Role.NUMBER and a.later.text in ("", ".", "forward", "over")),
    Shift(
        "march",
        Role.UNKNOWN,
        lambda a: a.token.text == "March" and a.before.text.isdecimal() and a.after.role in (*_PAUSES, Role.NUMBER),
    ),
    Shift("train", Role.UNKNOWN, _before(Role.POSSESSIVE)),
    Shift("added", Role.SAYS, lambda a: _after(Role.RULER, Role.HE)(a) and _ends_a_run(a)),
    Shift("move", Role.UNKNOWN, lambda a: a.before.text == "every" and a.earlier.role in (Role.THE, Role.HIS)),
    Shift(Role.UNIT, Role.FILLER, _illustrates),
    Shift("said", Role.FILLER, _between(Role.THE, Role.PLAYER)),  # the said Lot
    Shift(
        "spent, gone", Role.TOTAL, lambda a: a.before.role in (Role.NUMBER, Role.GOLD) and _ends_a_run(a)
    ),  # 30 spent
    Shift("between", Role.IN, lambda a: a.before.role is Role.UNKNOWN and a.after.role is Role.PLACE),
    Shift("lay", Role.FILLER, _before(Role.ON, Role.NUMBER, Role.UNIT)),  # lay on 7 guards
    Shift("always", Role.FILLER, _between(Role.UNIT, Role.IN)),
    Shift("train, look", Role.UNKNOWN, _after(Role.THE, Role.A)),
    Shift("change", Role.LEFT, lambda a: a.before.role is Role.COMMA and a.earlier.role is Role.FIGURE),
    Shift("free", Role.FILLER, lambda a: a.before.role is Role.COMMA and _ends_a_run(a)),  # in a list of prices
    Shift("sea", Role.UNKNOWN, _between(Role.A, Role.UNKNOWN)),  # a sea serpent
    Shift("keep", Role.UNKNOWN, lambda a: a.token.role is Role.VERB and a.before.text.casefold() == "the"),  # a tower
    Shift("keep, have", Role.FILLER, lambda a: a.earlier.text in ("that", "which") and a.after.role is Role.IN),
    Shift("change", Role.UNKNOWN, lambda a: a.before.role in (Role.NUMBER, Role.A) and a.after.role is Role.OF),
    Shift("change", Role.FILLER, lambda a: a.before.text == "small" and a.after.role in (Role.STOP, Role.ON)),  # coins
    Shift("replace", Role.UNKNOWN, lambda a: a.after.role in (Role.THEM, Role.HE)),  # with new units, not new orders
    Shift("replace", Role.UNKNOWN, _before(Role.WITH, Role.NUMBER, Role.NEW)),  # with 2 new ones
    Shift("wait", Role.UNKNOWN, _follows("should", "to", "will", "must", "can", "n't", "not", "dont")),
    Shift("draft", Role.FILLER, _counts_units),
    Shift("cause", Role.FILLER, lambda a: a.before.role in (Role.PLEASE, Role.TO) or a.token.text == "Cause"),
    Shift("cause", Role.FILLER, _follows("you", "will", "shall", "shalt")),
    Shift("left", Role.FILLER, lambda a: a.before.role is Role.HAS and _ends_a_run(a)),  # the gold I have left
    Shift("also", Role.FILLER, _after(Role.WE, Role.WILL, Role.VERB, Role.NOT)),
    Shift(
        "also",
        Role.FILLER,
        lambda a: Role.HE in (a.before.role, a.earlier.role) and a.before.text in ("He", "he", "'s"),
    ),
    Shift("also", Role.FILLER, _between(Role.UNIT, Role.THERE)),
    Shift("realm", Role.THEM, lambda a: a.before.role is Role.THE and a.after.text == "goes"),
    Shift("also", Role.FILLER, lambda a: a.before.role is Role.UNIT and _before(Role.WITH, Role.UNIT, Role.TO)(a)),
    Shift("also", Role.FILLER, _follows("am", "'m", "are", "'re", "is")),
    Shift("it", Role.FILLER, _before(Role.POSSESSIVE, Role.A, Role.UNIT)),  # this time it's a fort
    Shift("it", Role.FILLER, _before(Role.IS, Role.STOP)),  # so 3 it is
    Shift("is", Role.FILLER, lambda a: a.before.text == "it" and a.after.role is Role.STOP),
    Shift("'s", Role.HAS, _gives_a_total),
    Shift("'s", Role.IS, lambda a: a.before.text.casefold() == "that" and a.after.text == "most"),
    Shift("'s", Role.FILLER, _is_progressive),  # he's paying
    Shift("going", Role.WILL, lambda a: a.after.role is Role.TO and a.later.role in _DEEDS),
    Shift("i make it", Role.HAS, lambda a: a.later.role is Role.UNIT),
)
_MOODS = (
    Shift("had", Role.PLEASE, lambda a: a.before.role is Role.PLACE and "time" in a.earlier.text.casefold()),
    Shift("currently, presently", Role.HAS, lambda a: a.before.role in _PAUSES and _counts_units(a)),
    Shift("sitting", Role.HAS, _before(Role.ON, Role.NUMBER)),
    Shift("(is|are) off", Role.IS, _before(Role.THE, Role.UNKNOWN, Role.STOP)),  # the table, or the menu
    Shift("(is|are) off", Role.CANCEL, lambda a: a.earlier.role is Role.FOR and _ends_a_run(a)),  # the 3 for Lot
    Shift("could", Role.FILLER, lambda a: a.before.role is Role.UNIT and a.after.text.casefold() == "be"),
    Shift("might", Role.FILLER, _is_courtly),
    Shift("may", Role.FILLER, _before(Role.PLEASE)),  # the guard may please be sent
    Shift("could", Role.MUSING, _between(Role.WE, Role.VERB)),  # I could attack
    Shift("could, may", Role.MAYBE, _after(*_SUBJECTS)),
    Shift("could, may", Role.MAYBE, lambda a: a.before.text == "You" and a.after.role is not Role.VERB),
    Shift("about, around", Role.MAYBE, _between(Role.VERB, Role.NUMBER)),
    Shift("about, around", Role.MAYBE, lambda a: a.before.role in (*_PAUSES, Role.AND) and _counts_many(a)),
    Shift("nearly", Role.MAYBE, _before(Role.AMOUNT)),  # nearly all, which is no memory
    Shift("up", Role.MAYBE, lambda a: a.before.role is Role.VERB and _before(Role.TO, Role.NUMBER)(a)),
    Shift("drop", Role.FILLER, lambda a: _after(Role.UNIT, Role.ARMY)(a) and a.after.text in ("down", "back", "into")),
    Shift("drop", Role.MAYBE, _counts_units),  # off, or from the orders?
    Shift("remove", Role.MAYBE, lambda a: a.after.role is Role.NUMBER and a.last.role is Role.FROM),
    Shift("i can afford", Role.MAYBE, lambda a: a.after.role is Role.NUMBER and a.before.role in _PAUSES),
    Shift("maybe", Role.FILLER, lambda a: a.after.role is Role.COMMA and a.later.text == "yes"),
    Shift("asks, wishes", Role.FILLER, lambda a: a.after.role is Role.TO and a.later.text.startswith("be ")),
    Shift("before, after, forces", Role.HAS, lambda a: a.before is EDGE and a.after.role is Role.COLON),
    Shift("ideas", Role.MAYBE, _before(Role.COLON)),
    Shift("in which case", Role.SO, _follows_no_condition),
    Shift("should", Role.IF, lambda a: any(sense.role is Role.PLAYER for sense in (a.after.sense, *a.after.others))),
    Shift("whose", Role.THERE, lambda a: a.earlier.role is Role.PLACE and a.before.role is Role.COMMA),
    Shift("should", Role.IF, _opens_a_condition),
    Shift("if", Role.BECAUSE, lambda a: a.earlier.role is Role.NOT and _follows("know", "care")(a)),  # whether
    Shift("officially", Role.FILLER, _makes_it_formal),
    Shift(
        "otherwise", Role.FILLER, lambda a: a.before.role is Role.FILLER and _ends_a_run(a) and _follows_no_condition(a)
    ),
    Shift("enemy, own, friendly", Role.HAS, lambda a: a.before is EDGE and a.after.role is Role.COLON),
    Shift("were", Role.IF, lambda a: a.before.role in _PAUSES and _before(Role.PLAYER, Role.TO)(a)),
    Shift("otherwise", Role.FILLER, lambda a: a.before.role is Role.STOP and _is_the_rest_of_the_news(a)),
    Shift("either", Role.FILLER, _ends_a_run),  # no boats either
    Shift("(i|we) expect", Role.WE, _is_expected),  # 3 gold; some gold from Lot
    Shift(PRECAUTIONS, Role.FILLER, lambda a: a.before.role is not Role.STOP),  # after an order, its reason
    Shift("after", Role.IF, _waits_on_a_player),
    Shift("the minute", Role.FILLER, _after(Role.IN, Role.FOR)),  # for now
    Shift("the minute, the instant", Role.FILLER, lambda a: a.after.role not in (Role.HE, Role.PLAYER, Role.WE)),
    Shift("against", Role.NOT, _opposes),
    Shift("if i can", Role.IF, _before(Role.VERB)),
    Shift("when", Role.EARLIER, _tells_of_the_past),
    Shift("when", Role.BECAUSE, lambda a: a.earlier.role is Role.LATER and a.before.role is Role.COMMA),
    Shift("when", Role.BECAUSE, lambda a: a.after.role is Role.HE and a.later.text in ("sees", "reads", "finds")),
    Shift("(i|we) had", Role.EARLIER, lambda a: a.after.narrates or a.after.text in ("written", "drawn")),
    Shift("turns, years", Role.LATER, _counts_turns),
    Shift("for later", Role.LATER, lambda a: a.after.role is Role.COLON or a.before.text.casefold() == "ideas"),
    Shift(Role.LATER, Role.UNKNOWN, _between(Role.ON, Role.POSSESSIVE)),  # against next year's income
    Shift("whatever", Role.UP_TO_YOU, lambda a: a.before.role is Role.UNIT and a.later.role is Role.SAYS),
    Shift("it takes", Role.UP_TO_YOU, lambda a: a.before.role is Role.UNIT and a.earlier.value == MOST),
    Shift("than", Role.UP_TO_YOU, _before(Role.PLAYER)),  # one more than Lot does
    Shift("than", Role.NOT, lambda a: a.before.role in (Role.UNIT, Role.PLACE) and a.after.role is not Role.NUMBER),
    Shift("nor", Role.NOT, lambda a: a.after.role not in _LISTED),  # "nor will I", but not "neither Kent nor Essex"
    Shift("than", Role.NOT, _before(Role.VERB)),  # I'd sooner die than pay
    Shift(
        "one",
        Role.LATER,
        lambda a: a.before.text == "The" and a.after.text == "after" and a.later.role in (Role.COMMA, Role.COLON),
    ),
    Shift("yet", Role.LATER, _ends_a_run),
    Shift("save, saving", Role.LATER, _before(Role.NUMBER, Role.GOLD, Role.FOR)),
    Shift("(plan|aim) to", Role.MUSING, _follows("the", "that", "his", "her", "their")),
    Shift("say", Role.MAYBE, lambda a: a.before.role is Role.STOP and _counts_units(a) and a.last.role is Role.VERB),
    Shift("save for", Role.LATER, _after(Role.TO, Role.WE, Role.WILL)),
    Shift("let it be known that", Role.HEARSAY, _after(Role.HAS)),
    Shift(
        "keen", Role.HEARSAY, lambda a: any(word.role is Role.HE for word in a.settled[-3:]) and a.after.role is Role.ON
    ),
    Shift("had better", Role.HEARSAY, _after(Role.PLAYER, Role.HE)),
    Shift(
        "back", Role.EARLIER, lambda a: a.after.role is Role.FROM and a.before.role in (*_PAUSES, Role.WE, Role.FILLER)
    ),
    Shift("next", Role.LATER, _between(Role.PLACE, Role.STOP)),
    Shift("now", Role.NOW, _after(Role.AND)),
    Shift("old", Role.EARLIER, lambda a: a.after.role is Role.COLON or (a.before is EDGE and _ends_a_run(a))),
    Shift("once", Role.EARLIER, lambda a: a.after.sense.tense is Tense.PAST and a.later.role not in _PAUSES),
    Shift("told, tell[s], telling, ask[s], asking", Role.FILLER, _bids_units),  # I am telling 2 guards to go
    Shift("insists, demands", Role.FILLER, _is_a_decree),
    Shift(
        Role.HEARSAY,
        Role.FILLER,
        lambda a: a.earlier.text.casefold() == "as" and _after(Role.PLAYER)(a) and a.token.text.endswith("ed"),
    ),
    Shift(Role.EARLIER, Role.FILLER, lambda a: _follows("after", "despite")(a) and a.after.role is Role.POSSESSIVE),
    Shift(
        Role.LATER,
        Role.FILLER,
        lambda a: a.before.role is Role.WITH and (a.later.text == "mind" or a.after.text == "'s"),
    ),
    Shift("for", Role.BECAUSE, _looks_to_an_attack),
    Shift("to", Role.BECAUSE, _opens_a_purpose),  # 3 guards in Kent to replace the ones I lost last turn
    Shift("like", Role.BECAUSE, lambda a: a.after.role is Role.WE and a.later.role is Role.SAYS),  # like I told you
    Shift(Role.EARLIER, Role.FILLER, _dates_a_plan),
    Shift("as", Role.BECAUSE, _opens_a_reason),
    Shift(Role.SAYS, Role.FILLER, lambda a: a.earlier.text == "it" and a.before.text == "be"),  # let it be cried that
    Shift("in [the] future", Role.FILLER, _names_for_good),
    Shift(
        "claims", Role.FILLER, lambda a: a.before.role is Role.AND and a.after.text == "it" and a.later.role in _PAUSES
    ),
    Shift("in time", Role.FILLER, _follows("just")),
    Shift("doing", Role.EARLIER, lambda a: Role.NOT in (a.earlier.role, a.before.role) and a.after.role is Role.COLON),
    Shift("suggestion, proposal", Role.HEARSAY, _between(Role.POSSESSIVE, Role.COLON)),
    Shift("know", Role.FILLER, lambda a: a.before.role in _PAUSES and a.after.text == "that"),  # as a charter opens
    Shift("(do not|dont) tell (anyone|anybody|everyone)", Role.NOT, _before(Role.TO)),
    Shift("ignore (the|any|all) (rumours|rumors)", Role.HEARSAY, lambda a: a.after.text in ("that", "of", "about")),
    Shift("it pleases (him|me|us|his majesty|the king) to", Role.UNKNOWN, lambda a: a.after.role is not Role.VERB),
    Shift("through with", Role.WITH, lambda a: a.before.role not in (Role.WE, Role.IS, Role.FILLER)),
    Shift("soon", Role.FILLER, _hastens),
    Shift(_THINKING, Role.HEARSAY, _is_thought_by_others),  # people reckon I will
    Shift(Role.HEARSAY, Role.FILLER, lambda a: _follows("as")(a) and _ends_a_run(a)),  # as threatened,
    Shift("(i|we) assume", Role.WE, lambda a: a.last.role is Role.TEXT or a.later.role is Role.TEXT),  # a title
    Shift("(i|we) [have] promised, (i|we)'ve promised", Role.FILLER, _names_what_was_promised),
    Shift("agreed, agrees, nods", Role.ASSENT, _after(Role.RULER)),
    Shift("does", Role.ASSENT, lambda a: (a.earlier.role, a.before.role) == (Role.SO, Role.THEM)),  # so it does
    Shift("do", Role.ASSENT, lambda a: a.before.text.casefold() == "please" and a.after.role is Role.STOP),
    Shift("happy", Role.ASSENT, _before(Role.TO, Role.STOP)),
)
_SECOND_THOUGHTS = (
    Shift("no", Role.FILLER, lambda a: a.later.text == "really" and a.last.role in (Role.CLOSE, Role.STOP)),
    Shift(
        "no",
        Role.ACTUALLY,
        lambda a: a.after.role in (Role.COMMA, Role.ACTUALLY, Role.CANCEL, Role.UNDO) and a.before.text != ":",
    ),
    Shift("no", Role.SORRY, _takes_back),  # the dictated "3 guards no 4", but not "Kent no guards"
    Shift("no", Role.INSTEAD, lambda a: a.before.role in _PAUSES and _before(Role.PLACE, Role.STOP)(a)),
    Shift("no", Role.FILLER, lambda a: _follows("north", "south", "east", "west")(a) and a.leads_to_place()),
    Shift(Role.SORRY, Role.INSTEAD, lambda a: a.earlier.role is Role.NUMBER and _between(Role.UNIT, Role.STOP)(a)),
    Shift(Role.SORRY, Role.FILLER, lambda a: not _interrupts(a)),
    Shift("ask, say", Role.TENTATIVE, _echoes_an_order),
    Shift("->", Role.FILLER, _is_a_bullet),
    Shift("other", Role.FILLER, lambda a: a.after.text == "way"),
    Shift("rather", Role.INSTEAD, _between(Role.COMMA, Role.STOP)),  # Essex, rather.
    Shift("er, erm, um, uh, ok, okay", Role.SORRY, _fumbles_a_number),  # 5 guards, er, 3
    Shift("er, erm, um", Role.SORRY, lambda a: a.earlier.role is Role.PLACE and _before(Role.COMMA, Role.PLACE)(a)),
    Shift(
        "too (many|much)", Role.UNKNOWN, lambda a: a.before.role is a.after.role is Role.UNKNOWN
    ),  # seen too many wars
    Shift("in fact", Role.ACTUALLY, _after(Role.DASH)),
    Shift(
        "should",
        Role.INSTEAD,
        lambda a: a.before.role is Role.UNIT and a.after.text == "be" and a.later.role in (Role.PLACE, Role.NUMBER),
    ),
    Shift("make", Role.INSTEAD, _before(Role.THE, Role.UNIT, Role.NUMBER)),
    Shift("swap", Role.INSTEAD, lambda a: a.later.role is Role.UNIT and a.last.role is Role.FOR),
    Shift("read", Role.RETRACTION, lambda a: a.earlier.role is Role.FOR and _between(Role.PLACE, Role.PLACE)(a)),
    Shift("strike, kill, pull", Role.CANCEL, _names_an_order),  # strike the payment
    Shift("lose, bin, junk, skip", Role.CANCEL, lambda a: _names_an_order(a, Role.UNIT)),
    Shift("forget", Role.FILLER, lambda a: a.before.role is Role.WE and a.after.role in (*_PAUSES, Role.COLON)),
    Shift("actually no", Role.CANCEL, lambda a: a.after.sense.plural),
    Shift("delete [it]", Role.FILLER, lambda a: any(word.text.endswith("in error") for word in a.settled[-15:])),
    Shift(Role.UNDO, Role.CANCEL, lambda a: a.after.role in (Role.UNIT, Role.PLACE)),  # scrap that fort
    Shift(Role.AFRESH, Role.CANCEL, _is_narrowed),
    Shift(Role.AFRESH, Role.CANCEL, _before(Role.EXCEPT)),  # cancel everything except
    Shift(Role.AFRESH, Role.CANCEL, lambda a: a.after.text == "but" and a.later.role is Role.THE),
    Shift("but", Role.EXCEPT, _after(Role.CANCEL)),
    Shift(Role.EXCEPT, Role.BUT, lambda a: Role.AS_BEFORE in (a.before.role, a.earlier.role)),  # same as before, except
)


def _by_word(shifts: Iterable[Shift]) -> Mapping[str | Role, Sequence[Shift]]:
    index: dict[str | Role, list[Shift]] = defaultdict(list)
    for shift in shifts:
        for key in spelled_out(shift.words) if isinstance(shift.words, str) else [shift.words]:
            index[key].append(shift)
    return index


_SHIFTS = _by_word((*_COUNTS, *_PLACES, *_SIGNS, *_OTHER_SENSES, *_MOODS, *_SECOND_THOUGHTS))


def shifted_role(around: Around) -> Role:
    """The first shift that applies wins, and those for the word itself come before those for its role."""
    token = around.token
    shifts = (*_SHIFTS.get(token.text.casefold(), ()), *_SHIFTS.get(token.role, ()))
    return next((shift.role for shift in shifts if shift.applies(around)), token.role)

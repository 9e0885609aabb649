"""A token's neighbours, and the English words whose role turns on them."""

from collections.abc import Callable, Mapping, Sequence

from resolvers.reader.english import ALL, REST
from resolvers.reader.lexicon import Sense
from resolvers.reader.tokens import Token
from resolvers.reader.vocabulary import HOLD, UNKNOWN_ACT, Role, Tense, spelled_out

EDGE = Token("", 0, 0, Sense(Role.STOP))


class Around:
    """A token's neighbours: those before it are already settled."""

    def __init__(self, settled: Sequence[Token], tokens: Sequence[Token], at: int) -> None:
        self.token, self.settled = tokens[at], settled
        self.earlier, self.before = (EDGE, EDGE, *settled[-2:])[-2:]
        self.after, self.later, self.last = (*tokens[at + 1 : at + 4], EDGE, EDGE, EDGE)[:3]

    def leads_to_place(self) -> bool:
        for token in (self.after, self.later, self.last):
            if token.role is Role.PLACE:
                return True
            if token.role not in (Role.FROM, Role.TO, Role.IN, Role.OPEN, Role.THE) and not self._is_hyphen(token):
                break
        return False

    def _is_hyphen(self, token: Token) -> bool:
        return token.text == "-" and token.start == self.token.end


Shift = tuple[Role, Callable[[Around], bool]]  # another role, and when a word plays it

_PAUSES = (Role.STOP, Role.COMMA, Role.DASH, Role.OPEN)

_EXCEPT: Shift = (
    Role.EXCEPT,
    lambda a: a.after.role in (Role.NUMBER, Role.THE) and bool({a.before.value, a.earlier.value} & {ALL, REST}),
)
_MAYBE: Shift = (
    Role.MAYBE,
    lambda a: (
        a.before.role in (Role.WE, Role.UNIT, Role.THEM, Role.PLACE)
        or (a.before.text == "You" and a.after.role is not Role.VERB)
    ),
)
# a fort and two guards, all in Kent
_OF_THEM_ALL: Shift = (
    Role.FILLER,
    lambda a: a.before.role is Role.COMMA and a.after.role in (Role.IN, Role.FROM) and a.last.role in _PAUSES,
)
_COULD_BE: Shift = (Role.FILLER, lambda a: a.before.role is Role.UNIT and a.after.text.casefold() == "be")
_I_COULD: Shift = (Role.MUSING, lambda a: a.before.role is Role.WE and a.after.role is Role.VERB)


# Diplomacy's "S" and "C" go on to quote a move, which they do not order.
_SECONDS: Shift = (
    Role.BECAUSE,
    lambda a: a.token.text.isupper() and a.before.role is Role.PLACE and "A" in (a.after.text, a.later.text),
)
_LISTED = (Role.PLACE, Role.PLAYER, Role.UNIT, Role.NUMBER, Role.A, Role.THE, Role.TO, Role.IN)
_THINKING = tuple(
    spelled_out("think, believe, reckon, say, assume, suspect, fear, bet, predict, guess, know, hope, swear")
)
_TO_BE = ("am", "'m", "are", "'re", "is")


def _interrupts(a: Around) -> bool:
    """Whether a "sorry" breaks off what was being said, and is no apology for something."""
    led = a.after.role in (Role.IN, Role.TO, Role.FROM) and a.later.role is Role.PLACE
    follows = a.before.role in (*_PAUSES, Role.PLACE, Role.UNIT, Role.NUMBER, Role.PLAYER, Role.GOLD, Role.ACTUALLY)
    led |= a.after.text.casefold() == "not" and a.later.role in (Role.NUMBER, Role.PLACE, Role.UNIT)
    return (follows or a.before.text == "no") and (
        led or a.after.role in (*_PAUSES, Role.NUMBER, Role.PLACE, Role.UNIT)
    )


def _adds(a: Around) -> bool:
    """As the sign of "+2 guards" and of "Kent +2" does, where it is no "and"."""
    labelled = a.before.role is Role.PLACE and a.earlier.role in (*_PAUSES, Role.COLON) and a.token.end == a.after.start
    return labelled or (a.before is EDGE and a.after.role is Role.NUMBER)


def _takes_back(a: Around) -> bool:
    """As the dictated "3 guards no 4" does, and "Kent no guards" does not."""
    corrects = a.after.role in (Role.NUMBER, Role.PLACE) and a.later.role is not Role.UNIT
    return a.before.role in (Role.UNIT, Role.PLACE) and (corrects or a.after.role is Role.NOT)


def _counts_orders(a: Around) -> bool:
    """As the numbers do in "two moves this turn" and "Order 2:"."""
    tallies = a.after.text.casefold() in ("moves", "purchases", "orders", "things", "items", "questions", "buys")
    tallies |= a.after.text.casefold() in ("move", "purchase", "order") and a.later.role is Role.COLON
    labels = a.before.text.casefold() in ("order", "item", "move", "point", "action") and a.earlier.role in _PAUSES
    labels |= a.before.text == "#" and a.earlier.text.casefold() in ("order", "item")
    return (tallies and a.later.role in (*_PAUSES, Role.COLON, Role.AND, Role.NOW)) or (
        labels and a.after.role in (Role.COLON, Role.CLOSE, Role.IS, Role.DASH)
    )


def _is_thought_by_others(a: Around) -> bool:
    is_thought = a.after.role is Role.WE or a.after.text == "that"
    return is_thought and a.before.role in (Role.UNKNOWN, Role.PLAYER, Role.THEM, Role.AMOUNT, Role.HE)


def _is_no_command(a: Around) -> bool:
    """A verb that the rules lack is some other word in "my scouts" and "(free)"."""
    is_noun = a.before.role in (Role.THE, Role.HIS, Role.A, Role.OPEN, Role.FOR, Role.ON, Role.IS)
    return a.token.value == UNKNOWN_ACT and is_noun and a.token.sense.tense is not Tense.PAST


def _only_says_where(a: Around) -> bool:
    """As in "the two who guard Kent"."""
    word = a.before.text.casefold()
    is_relative = word in ("who", "which", "that") and a.earlier.role in (Role.UNIT, Role.NUMBER)
    return a.token.value == HOLD and (is_relative or word in ("already", "currently"))


def _follows_units(a: Around) -> bool:
    return a.before.role in (Role.UNIT, Role.PLACE)


def _is_texted(a: Around) -> bool:
    """As the digits are in "from Kent 2 Essex" and "one guard 4 Kent"."""
    before = (a.earlier.role, a.before.role)
    is_counted = before == (Role.NUMBER, Role.UNIT) and a.later.role in (*_PAUSES, Role.PLEASE, Role.AND)
    return a.after.role is Role.PLACE and (is_counted or (a.token.text == "2" and before == (Role.FROM, Role.PLACE)))


def _departs(a: Around) -> bool:
    """As in "3 guards leave Kent", where to leave is not to let stay."""
    place = a.later if a.after.role is Role.THE else a.after
    subject = a.earlier if a.before.role is Role.WILL else a.before
    return subject.role in (Role.UNIT, Role.NUMBER, Role.THEM) and place.role is Role.PLACE


def _shortens(a: Around) -> bool:
    """As the stops do in "3 kts. to Kent" and "n. 2 guards"."""
    word = a.before.text.casefold()
    if a.after.role is Role.NUMBER and word in ("n", "nr", "qty", "approx"):
        return True
    is_clipped = a.before.role is Role.UNIT and len(word) > 1 and not set(word) & set("aeiou")
    return is_clipped and a.earlier.role is Role.NUMBER and a.after is not EDGE


def _names_an_order(a: Around, noun: Role = Role.VERB) -> bool:
    is_named = a.after.role is Role.THE and a.later.role in (Role.VERB, noun)
    is_named |= a.after.text.casefold() in ("number", "item", "order", "#") and a.later.role is Role.NUMBER
    return is_named and a.before.role not in (Role.WE, Role.WILL, Role.TO, Role.NOT)


# By word, or by the role that the word would otherwise play.
SHIFTS: Mapping[str | Role, tuple[Shift, ...]] = {
    "but": (_EXCEPT, (Role.EXCEPT, lambda a: a.before.role is Role.CANCEL)),  # all but one
    "save": (_EXCEPT, (Role.EXCEPT, lambda a: a.before.role is Role.PLACE and a.after.text.casefold() == "one")),
    "could": (_COULD_BE, _I_COULD, _MAYBE),
    "may": (_MAYBE,),
    "nor": ((Role.NOT, lambda a: a.after.role not in _LISTED),),  # "nor will I", but not "neither Kent nor Essex"
    # A telegram's, and not "stop paying" or "Stop the raid".
    "stop": ((Role.STOP, lambda a: a.after.sense.tense is not Tense.PRESENT and a.before.role not in _PAUSES),),
    "replace": ((Role.UNKNOWN, lambda a: a.after.role in (Role.THEM, Role.HE)),),  # with new units, not new orders
    "train": ((Role.UNKNOWN, lambda a: a.before.role in (Role.THE, Role.A)),),
    "draft": ((Role.FILLER, lambda a: a.after.role in (Role.NUMBER, Role.A) and a.later.role is Role.UNIT),),
    "drop": ((Role.MAYBE, lambda a: a.after.role in (Role.NUMBER, Role.A) and a.later.role is Role.UNIT),),
    "between": (
        (Role.UNKNOWN, lambda a: a.after.role in (Role.ME, Role.THEM)),
        (Role.WITH, lambda a: a.after.role is Role.PLAYER and a.last.role is Role.ME),
        (Role.TO, lambda a: a.before.role is Role.EVENLY and a.after.role is Role.PLACE),
    ),
    **dict.fromkeys(("leave", "leaves", "quit", "quits"), ((Role.FROM, _departs),)),
    "empty": ((Role.FROM, lambda a: a.after.role is Role.PLACE and a.later.role is Role.TO),),
    **dict.fromkeys(
        ("about", "around"), ((Role.MAYBE, lambda a: (a.before.role, a.after.role) == (Role.VERB, Role.NUMBER)),)
    ),
    "up": ((Role.MAYBE, lambda a: (a.before.role, a.after.role, a.later.role) == (Role.VERB, Role.TO, Role.NUMBER)),),
    **dict.fromkeys(("is off", "are off"), ((Role.FILLER, lambda a: a.after.role in (Role.FROM, Role.TO)),)),
    **dict.fromkeys(("i promised", "we promised"), ((Role.FILLER, lambda a: a.later.role is not Role.WE),)),
    "2": ((Role.TO, _is_texted),),
    Role.HEARSAY: ((Role.FILLER, lambda a: a.before.text.casefold() == "as" and a.after.role in _PAUSES),),  # as asked
    "now": ((Role.NOW, lambda a: a.before.role is Role.AND),),
    "actually no": ((Role.CANCEL, lambda a: a.after.sense.plural),),
    "skip": ((Role.CANCEL, lambda a: _names_an_order(a, Role.UNIT)),),
    **dict.fromkeys(("agreed", "agrees", "nods"), ((Role.ASSENT, lambda a: a.before.role is Role.RULER),)),
    Role.VERB: ((Role.UNKNOWN, _is_no_command), (Role.HAS, _only_says_where)),
    **dict.fromkeys(("go with", "goes with", "going with"), ((Role.WITH, _follows_units),)),
    **dict.fromkeys(("go for", "goes for"), ((Role.TO, _follows_units),)),
    "4": ((Role.FOR, _is_texted),),
    "cause": ((Role.FILLER, lambda a: a.before.role in (Role.PLEASE, Role.TO) or a.token.text == "Cause"),),
    **dict.fromkeys(_THINKING, ((Role.HEARSAY, _is_thought_by_others),)),
    "put to": ((Role.TO, lambda a: a.before.value == HOLD),),  # stay put to carry them
    "left": ((Role.FILLER, lambda a: a.before.role is Role.HAS and a.after.role in _PAUSES),),  # the gold I have left
    "change": ((Role.UNKNOWN, lambda a: a.before.role in (Role.NUMBER, Role.A) and a.after.role is Role.OF),),
    "does": ((Role.ASSENT, lambda a: a.earlier.role is Role.SO and a.before.role is Role.THEM),),  # so it does
    "happy": ((Role.ASSENT, lambda a: a.after.role is Role.TO and a.later.role is Role.STOP),),
    "look": ((Role.UNKNOWN, lambda a: a.before.role is Role.A),),
    "n": ((Role.FILLER, lambda a: a.after.text == "." and a.later.role is Role.NUMBER),),
    "<": ((Role.COLON, lambda a: a.before.role is Role.PLACE and a.after.text == "-"),),  # Kent <- 2 guards
    # from: Kent
    Role.COLON: (
        (Role.FILLER, lambda a: a.before.role in (Role.FROM, Role.TO, Role.VIA) and a.after.role is Role.PLACE),
    ),
    ".": ((Role.FILLER, _shortens),),
    Role.NUMBER: ((Role.FILLER, _counts_orders),),
    "until": ((Role.TO, lambda a: a.after.role is Role.PLACE and a.later.role not in (Role.IS, Role.VERB)),),
    "both": ((Role.EACH, lambda a: a.before.role is Role.IN and a.after.role is Role.PLACE), _OF_THEM_ALL),
    "all": (_OF_THEM_ALL,),
    "remove": (
        (Role.FILLER, lambda a: a.after.role in (Role.FROM, Role.TO)),  # the old sense: to move house
        (Role.MAYBE, lambda a: a.after.role is Role.NUMBER and a.last.role is Role.FROM),
    ),
    # strike the payment
    **dict.fromkeys(("strike", "kill", "pull"), ((Role.CANCEL, _names_an_order),)),
    **dict.fromkeys(("lose", "bin", "junk"), ((Role.CANCEL, lambda a: _names_an_order(a, Role.UNIT)),)),
    "i can afford": ((Role.MAYBE, lambda a: a.after.role is Role.NUMBER and a.before.role in _PAUSES),),
    "yet": ((Role.LATER, lambda a: a.after.role in _PAUSES),),
    "too": ((Role.TO, lambda a: a.after.role is Role.PLACE),),
    "+": ((Role.MORE, _adds),),
    "wait": ((Role.UNKNOWN, lambda a: a.before.text in ("should", "to", "will", "must", "can", "n't")),),
    "old": ((Role.EARLIER, lambda a: a.after.role is Role.COLON),),
    "ideas": ((Role.MAYBE, lambda a: a.after.role is Role.COLON),),
    "i make it": ((Role.HAS, lambda a: a.later.role is Role.UNIT),),
    "s": (_SECONDS,),
    "c": (_SECONDS,),
    "two": ((Role.TO, lambda a: (a.earlier.role, a.after.role, a.later.role) == (Role.FROM, Role.PLACE, Role.STOP)),),
    "rest": ((Role.UNKNOWN, lambda a: a.before.role in (Role.PLACE, Role.UNIT) and a.after.role is Role.STOP),),
    "also": (
        (Role.FILLER, lambda a: a.before.role in (Role.WE, Role.WILL, Role.VERB, Role.NOT) or a.before.text in _TO_BE),
    ),
    "going": ((Role.WILL, lambda a: a.after.role is Role.TO and a.later.role in (Role.VERB, Role.FILLER)),),
    "should": (
        (Role.IF, lambda a: a.after.role is Role.PLAYER or (a.before.role in _PAUSES and a.after.role is Role.PLACE)),
    ),
    "no": (
        (Role.ACTUALLY, lambda a: a.after.role in (Role.COMMA, Role.ACTUALLY) and a.before.role is not Role.COLON),
        (Role.SORRY, _takes_back),
        (Role.INSTEAD, lambda a: a.before.role in _PAUSES and (a.after.role, a.later.role) == (Role.PLACE, Role.STOP)),
        (Role.FILLER, lambda a: a.before.text.casefold() in ("north", "south", "east", "west") and a.leads_to_place()),
    ),
    "were": (
        (Role.IF, lambda a: a.before.role in _PAUSES and a.after.role is Role.PLAYER and a.later.role is Role.TO),
    ),
    "make": (
        (Role.INSTEAD, lambda a: (a.after.role, a.later.role, a.last.role) == (Role.THE, Role.UNIT, Role.NUMBER)),
    ),
    "swap": ((Role.INSTEAD, lambda a: a.later.role is Role.UNIT and a.last.role is Role.FOR),),
    "where": ((Role.THERE, lambda a: a.earlier.role is Role.PLACE and a.after.role is Role.WE),),
    "it": ((Role.FILLER, lambda a: a.after.role is Role.IS and a.later.role is Role.STOP),),  # so 3 it is
    "if i can": ((Role.IF, lambda a: a.after.role is Role.VERB),),
    "is": ((Role.FILLER, lambda a: a.before.text == "it" and a.after.role is Role.STOP),),
    # we have settled on
    Role.HAS: (
        (Role.WE, lambda a: a.token.text.casefold() in ("i have", "we have", "i've") and a.after.text.endswith("ed")),
    ),
    "since": ((Role.FROM, lambda a: a.after.role is Role.PLACE and a.later.role is Role.TO),),
    "once": ((Role.EARLIER, lambda a: a.after.sense.tense is Tense.PAST),),
    Role.SORRY: (
        (Role.INSTEAD, lambda a: (a.earlier.role, a.before.role, a.after.role) == (Role.NUMBER, Role.UNIT, Role.STOP)),
        (Role.FILLER, lambda a: not _interrupts(a)),
    ),
    "same again": ((Role.TOO, lambda a: a.after.role in (Role.IN, Role.FOR, Role.PLACE)),),
    # he's paying
    "'s": (
        (
            Role.HAS,
            lambda a: a.before.text.casefold() == "that" and a.after.role is Role.NUMBER and a.later.role is Role.IN,
        ),
        (
            Role.FILLER,
            lambda a: (
                a.after.role is Role.VERB and a.after.sense.tense is Tense.PRESENT and not a.after.text.endswith("s")
            ),
        ),
    ),
    # me and Lot
    Role.AND: ((Role.WITH, lambda a: a.before.role in (Role.WE, Role.ME) and a.after.role is Role.PLAYER),),
    # same as last turn, except
    Role.EXCEPT: ((Role.BUT, lambda a: Role.AS_BEFORE in (a.before.role, a.earlier.role)),),
    # cancel everything except
    Role.AFRESH: (
        (Role.CANCEL, lambda a: a.after.role is Role.EXCEPT or (a.after.text == "but" and a.later.role is Role.THE)),
    ),
    # scrap that fort
    Role.UNDO: ((Role.CANCEL, lambda a: a.after.role in (Role.UNIT, Role.PLACE)),),
    # King Lot
    Role.RULER: ((Role.FILLER, lambda a: a.after.role is Role.PLAYER),),
}

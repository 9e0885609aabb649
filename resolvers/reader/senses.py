"""Settles what a token means where only its neighbours can tell: shorthand, slips, and words with two senses."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from resolvers.reader.courtesies import without_courtesies
from resolvers.reader.english import REST, SOME
from resolvers.reader.lexicon import Sense
from resolvers.reader.neighbours import EDGE, Around
from resolvers.reader.numbers import Today, with_numbers_joined
from resolvers.reader.shifts import shifted_role
from resolvers.reader.tokens import Token
from resolvers.reader.vocabulary import BUY, HOLD, MOVE, WANT, Role, Tense, Vocabulary

PREPOSITIONS = frozenset({Role.FROM, Role.TO, Role.IN, Role.ON, Role.FOR, Role.VIA, Role.BY, Role.WITH, Role.OF})
_BEFORE_A_PRICE = frozenset({"-", "=", "->", "cost", "costs", "costing"})
_DETERMINERS = frozenset({Role.NUMBER, Role.AMOUNT, Role.A, Role.THE, Role.MORE, Role.NEW, Role.HIS})
_PASSING_TIME = frozenset({"for", "spend", "spent", "spending", "stay", "staying", "away"})
_SPENT = frozenset({Role.AMOUNT, Role.GOLD, Role.NUMBER, Role.VERB})
_TIMES = ("x", "X", "×")
_BLANKS = frozenset({"x", "xx", "?", "tbd"})
_COUNTING_VERBS = frozenset(
    {"buy", "build", "hire", "recruit", "raise", "move", "send", "march", "i have", "get", "want"}
)
_ITEM = (Role.COMMA, Role.PLACE)  # after a unit: "fort, Kent"
_BILLED = [Role.NUMBER, Role.UNIT, *_ITEM]
_SOUNDS_LIKE = {"to": 2, "too": 2, "for": 4, "fore": 4, "free": 3, "ate": 8}


def settled(tokens: Sequence[Token], vocabulary: Vocabulary, today: Today) -> list[Token]:
    done: list[Token] = []
    tokens = without_courtesies(with_numbers_joined([_as_a_name(token) for token in tokens], today))
    for at, token in enumerate(tokens):
        around = Around(done, tokens, at)
        if token.others:
            token = replace(token, sense=_chosen_sense(token, around), others=())
        if token.guessed and not _slip_fits(token, around):
            token = token.meaning(Role.UNKNOWN)
        if len(token.text) == 1 and token.text.isalpha() and token.role is not Role.PLAYER:
            token = _letter(token, around, vocabulary)
        if token.text.casefold() in _BLANKS and _stands_for_a_number(token, around):
            token = token.meaning(Role.AMOUNT, SOME)
        token = _recast(token, around, tokens[at + 1 : at + 8], today)
        role = _role_between(token, around)
        done.append(token if role is token.role else token.meaning(role))
    return done


def _as_a_name(token: Token) -> Token:
    """A player may share a name with a unit. The capital settles it early, for the sake of the words before."""
    is_a_name = token.role is Role.UNIT and token.others and token.others[-1].role is Role.PLAYER
    return replace(token, sense=token.others[-1], others=()) if is_a_name and token.text.istitle() else token


def _recast(token: Token, around: Around, following: Sequence[Token], today: Today) -> Token:
    """The changes that need more than a new role, or more than the nearest neighbours."""
    word, before = token.text.casefold(), around.before
    if token.role is Role.HAS and (before.role is Role.CAN or before.text.casefold() == "please"):
        return token.meaning(Role.VERB, WANT)  # "can I have"
    if sense := _misheard(word, around):
        return replace(token, sense=sense, guessed=True)
    if before.role in (Role.VERB, Role.AND, Role.ME) and around.after.sense.plural and word in _SOUNDS_LIKE:
        return _dictated_number(token, around)
    if _counts_one(word, around):
        return replace(token, sense=Sense(Role.NUMBER, number=1))
    if word == "remaining" and before.role is Role.UNIT and around.after.role in (Role.IN, Role.FILLER):
        return token.meaning(Role.VERB, HOLD)
    if word in ("change", "balance") and around.after.role is Role.ON and around.later.sense.plural:
        return token.meaning(Role.AMOUNT, REST)  # what the purchases leave
    if token.sense.tense is Tense.PAST and before.text.casefold() in ("be", "to be"):  # "shall be built"
        return replace(token, sense=replace(token.sense, tense=Tense.BARE))
    if token.role is Role.NUMBER:
        return _recast_number(token, around, today)
    if word == "same" and _ends_as_before(following):
        return token.meaning(Role.AS_BEFORE)
    is_as_elsewhere = word == "same" and around.after.role in (Role.VERB, Role.NOW) and around.later.text[:2] == "as"
    return token.meaning(Role.UP_TO_YOU) if is_as_elsewhere else token


def _misheard(word: str, around: Around) -> Sense | None:
    """As in "tree guards" and "I'd like to by two"."""
    before, after = around.before, around.after
    if word == "tree" and (after.sense.plural or after.role is Role.OF) and before.role not in _DETERMINERS:
        return Sense(Role.NUMBER, number=3)
    if word == "by" and (around.earlier.value, before.role, after.role) == (WANT, Role.TO, Role.NUMBER):
        return Sense(Role.VERB, BUY)
    return None


def _recast_number(token: Token, around: Around, today: Today) -> Token:
    if around.before.text in _TIMES:
        return replace(token, multiplies=True)
    if _dates_a_label(token, around, today):
        return token.meaning(Role.FILLER)
    if _is_in_a_column_of_prices(token, around):
        return token.meaning(Role.FIGURE)
    return token.meaning(Role.OTHER_TURN) if _is_a_later_year(token, around, today) else token


def _stands_for_a_number(token: Token, around: Around) -> bool:
    """As in a draft that was sent unfinished: "X guards to Kent"."""
    before, after = around.before, around.after
    stands_apart = before.end < token.start or before.text in ("", "?")
    is_led = before.role in (Role.STOP, Role.COMMA, Role.COLON, Role.VERB, Role.AND)
    return stands_apart and is_led and after.sense.plural and after.text.islower()


def _counts_one(word: str, around: Around) -> bool:
    """As in "one to Kent, another to Essex and a third to Surrey"."""
    if word == "a" and around.after.text.casefold() in ("gold piece", "gold coin"):
        return around.later.role is not Role.TO or around.last.role is Role.PLAYER  # not "…to see his face"
    if word == "a":
        return around.before.role is Role.AND and around.after.text == "third" and around.later.role is not Role.OF
    return word == "another" and around.after.role in (Role.TO, Role.IN, Role.FOR, Role.FROM)


def _is_in_a_column_of_prices(token: Token, around: Around) -> bool:
    """As the last two numbers are in "2 guards @ 4, Kent    8"."""
    stands_off = around.after is EDGE and token.start - around.before.end > 1
    is_counted = any(earlier.role is Role.NUMBER for earlier in around.settled[-8:])
    if around.after is EDGE and [earlier.role for earlier in around.settled] == _BILLED:  # "4 guards, Kent 16"
        return token.sense.number > around.settled[0].sense.number
    return is_counted and (stands_off or around.before.text == "@")


def _dates_a_label(token: Token, around: Around, today: Today) -> bool:
    """As in "Builds 905:" and "This turn (905)"."""
    is_a_label = around.after.role is Role.COLON and around.before.role is Role.VERB
    is_an_aside = around.earlier.role is Role.NOW and around.after.role is Role.CLOSE
    return 0 < today.year == token.sense.number and (is_a_label or is_an_aside)


def _is_a_later_year(token: Token, around: Around, today: Today) -> bool:
    """As a label, in "906: build a fort"."""
    is_a_label = around.after.role in (Role.COLON, Role.DASH, Role.OPEN, Role.COMMA, Role.VERB)
    opens = around.before.role in (Role.STOP, Role.COMMA, Role.COLON)
    opens |= around.before.role is Role.FOR and around.earlier.text.casefold() in ("plan", "plans")
    return is_a_label and opens and 0 < today.year < token.sense.number < today.year + 20


def _ends_as_before(tokens: Sequence[Token]) -> bool:
    """As "same purchases as last turn" does."""
    run = takewhile(lambda token: token.role not in (Role.STOP, Role.COMMA, Role.NUMBER), tokens)
    return any(token.text.casefold().startswith(("as last", "as before", "as previous", "as usual")) for token in run)


def _dictated_number(token: Token, around: Around) -> Token:
    """As in "buy too guards". After most verbs, "for" and "to" mean what they say."""
    is_listed = around.before.role is Role.AND and token.text.casefold() != "for"
    verb = around.earlier if around.before.role is Role.ME else around.before
    if verb.text.casefold() not in _COUNTING_VERBS and not is_listed:
        return token
    return replace(token, sense=Sense(Role.NUMBER, number=_SOUNDS_LIKE[token.text.casefold()]), guessed=True)


def _chosen_sense(token: Token, around: Around) -> Sense:
    senses = (token.sense, *token.others)
    takes_object = around.after.role in _DETERMINERS or around.after.role in (Role.THEM, Role.ME)
    if senses[-1].role is Role.ARMY:  # an army may be called Guard, or North
        commands = token.role is Role.VERB and around.before.role is Role.STOP and around.after.role is Role.PLACE
        is_name = token.text[0].isupper() or around.before.role in (Role.THE, Role.VERB, Role.STOP)
        if is_name and not commands:
            return senses[-1]
    if senses[-1].role is Role.PLAYER:
        of_a_place = around.before.role is Role.PLACE and (around.earlier.role is Role.THE or token.text.islower())
        goes = around.after.role is Role.TO or (around.after.value == MOVE and around.after.sense.tense is Tense.BARE)
        if token.role is Role.UNIT and not (of_a_place and (around.earlier.role is Role.THE or goes)):
            return senses[-1]
        is_object = around.before.role in (*PREPOSITIONS, Role.RULER) and not takes_object
        is_capital = (
            token.text[0].isupper()
            and not (of_a_place and token.text.isupper())
            and around.after.role not in (Role.WE, Role.ME, Role.THEM, Role.THE)
        )
        follows_verb = around.before.role is Role.VERB and around.after.role is not Role.VERB
        if is_object or follows_verb or (is_capital and around.before.role is not Role.WE):
            return senses[-1]
    verb = next((sense for sense in senses if sense.role is Role.VERB), token.sense)
    if token.role is Role.HEARSAY and around.before.role is Role.ARMY and around.after.role is Role.PLACE:
        return verb  # "the Guard claims Kent"
    if token.role is Role.UNIT and around.before.role in (Role.STOP, Role.PLEASE) and around.after.role is Role.UNIT:
        return verb  # "queue stables"
    if (
        token.role is Role.PLACE
        and takes_object
        and around.before.role in (Role.STOP, Role.PLEASE, Role.AND, Role.THEN)
    ):
        return verb  # "Split the army"
    if token.role is Role.FILLER or token.role is Role.UNIT:
        is_noun = around.before.role in _DETERMINERS or around.before.role in (Role.BY, Role.PLACE, Role.POSSESSIVE)
        return verb if takes_object and not is_noun else token.sense
    return token.sense


def _slip_fits(token: Token, around: Around) -> bool:
    """A near miss counts only where a word of its role is to be expected: "cattle" is seldom a slip for anything."""
    before, after = around.before.role, around.after.role
    is_a_short_verb = token.role is Role.VERB and token.sense.tense is not Tense.NOUN and len(token.text) < 7
    if token.role is Role.NUMBER or (token.jumbled and not is_a_short_verb):  # "filed" is no slip for "field"
        return True
    if token.role is Role.PLACE:
        return _place_fits(token, around)
    if token.role is Role.UNIT:
        return _unit_fits(token, around)
    if token.role in (Role.PLAYER, Role.ARMY):
        looks_like_a_name = token.text[0].isupper() or (token.role is Role.ARMY and " " in token.text)
        looks_like_a_name |= token.text.endswith("s") and around.after.role is Role.VERB and around.after.is_gerund
        is_led = before in PREPOSITIONS or before in (Role.VERB, Role.RULER)
        return is_led or (looks_like_a_name and (token.role is Role.ARMY or around.before.text.casefold() != "the"))
    has_an_object = after in _DETERMINERS or after in (Role.UNIT, Role.PLACE, Role.PLAYER, Role.ARMY, Role.WITH)
    is_shorthand = len(around.after.text) == 1 and around.later.role is Role.PLACE  # "B C Kent"
    has_an_object |= around.before is EDGE and is_shorthand
    has_an_object |= token.jumbled and after in (Role.THEM, Role.TO) and not (len(token.text) > 4 and token.narrates)
    return has_an_object or " " in token.text or (before is Role.WE and len(token.text) > 7)


def _place_fits(token: Token, around: Around) -> bool:
    before, after = around.before.role, around.after.role
    if before is Role.THE and around.earlier.role is Role.ON and token.text.islower():  # "against the northmen"
        return False
    led = before in PREPOSITIONS or (before is Role.THE and around.earlier.role in PREPOSITIONS)
    beside = {before, after} & {Role.UNIT, Role.PLACE} or (before is Role.VERB and around.before.sense.aimed)
    if (after, around.later.role) == (Role.FROM, Role.PLACE):  # "attack the Kant from Essex"
        led |= (before is Role.THE and around.earlier.sense.aimed) or (before is Role.STOP and len(token.text) > 6)
    if (before, after, around.later.role) == (Role.NUMBER, Role.TO, Role.PLACE):  # "3 Cambrige to Essex"
        led = len(token.text) > 7
    listed = before in (Role.AND, Role.COMMA) and around.earlier.role is Role.PLACE and token.text[0].isupper()
    heads = after in (Role.TO, Role.DASH, Role.COLON) and around.later.role in (Role.PLACE, Role.NUMBER, Role.VERB)
    heads |= (after, around.later.role, around.last.role) == (Role.TO, Role.THE, Role.PLACE) and len(token.text) > 4
    heads |= after is Role.NUMBER and before in (Role.STOP, Role.COMMA) and len(around.later.text) == 1
    heads |= len(around.after.text) == 1 and around.later.role is Role.TO and around.last.role is Role.PLACE
    if not (led or beside or listed or (heads and before not in _DETERMINERS)):
        return False
    # Three letters begin too many words.
    terse = len(around.later.text) == 1 and after in (Role.UNIT, Role.NUMBER)  # "cam kt > essex"
    return (
        len(token.text) > 3 or before in (Role.TO, Role.IN, Role.UNIT) or (before in (Role.STOP, Role.COMMA) and terse)
    )


def _unit_fits(token: Token, around: Around) -> bool:
    before, after = around.before.role, around.after.role
    if len(token.text) < 5 and before not in (Role.NUMBER, Role.BY):  # "mind the shop"
        return False
    if before is Role.A and around.earlier.text.casefold() in ("as", "such", "what", "quite"):  # "as a gesture"
        return False
    if before is Role.THE and (after is Role.HAS or around.after.narrates):  # "the candles had burned"
        return False
    if token.text.casefold() in ("night", "nights") and _is_time(around):
        return False
    is_spent = before in (Role.ON, Role.TO, Role.OF) and around.earlier.role in _SPENT
    is_spent |= before is Role.ON and around.earlier.role is Role.IN  # "all in on"
    is_listed = (before is Role.AND and around.earlier.role is Role.UNIT) or (after, around.later.role) == _ITEM
    is_a_label = before is Role.STOP and (after in (Role.COLON, Role.NUMBER, Role.OPEN) or around.after.text in _TIMES)
    is_led = (
        around.before.text in _TIMES
        or before in _DETERMINERS
        or before in (Role.VERB, Role.PLACE, Role.BY, Role.VIA, Role.COLON)
    )
    return is_led or is_spent or is_listed or is_a_label or around.leads_to_place()


def _is_time(around: Around) -> bool:
    """As in "for two nights", "two nights in a hotel" and "the other night"."""
    is_a_stay = around.after.role is Role.IN and around.later.role is Role.A
    is_past = around.before.text == "other" and around.after.role in (Role.COMMA, Role.STOP)
    return is_a_stay or is_past or around.earlier.text.casefold() in _PASSING_TIME


def _letter(token: Token, around: Around, vocabulary: Vocabulary) -> Token:
    """The k of "3k", and the g that may be gold in "7g" and a unit in "2g Kent"."""
    letter, before = token.text.casefold(), around.before.role
    counted = before is Role.NUMBER or (around.before.text in _TIMES and around.earlier.role is Role.NUMBER)
    placed = around.leads_to_place() or (around.earlier.role is Role.PLACE and around.after.role is Role.TO)
    placed |= before is Role.PLACE and around.after.role in (Role.AMOUNT, Role.TO)
    if letter == "g" and before is Role.FIGURE:
        return token.meaning(Role.FILLER)
    is_gold = counted and (not placed or around.earlier.role in (Role.UNIT, Role.FOR))
    if letter == "g" and is_gold and not _is_too_few_for_a_price(around):
        return token.meaning(Role.GOLD)
    if token.role is Role.A:
        is_unit = around.after.role is Role.PLACE and around.later.role in (Role.TO, Role.DASH, Role.OPEN, Role.VERB)
        is_unit |= counted and around.before.end == token.start
        is_unit |= (
            token.text == "A"
            and before is Role.VERB
            and (around.after.role, around.later.role) == (Role.PLACE, Role.STOP)
        )
    else:
        is_unit = (
            counted
            or placed
            or around.before.text == "+"
            or (around.after.role, around.later.role, around.last.role) == (Role.OPEN, Role.NUMBER, Role.CLOSE)
            or around.after.text in _TIMES
            or _touches_number(token, around)
            or (around.before is EDGE and (around.after.role, around.later.role) == (Role.NUMBER, Role.STOP))
        )
    if is_unit and (kind := vocabulary.letters.get(letter)):
        return token.meaning(Role.UNIT, kind)
    return token


def _is_too_few_for_a_price(around: Around) -> bool:
    """As in "2k 1g Kent" and "Kent +1g", where no player is near to be paid."""
    recent = {token.role for token in around.settled[-4:]}
    is_listed = Role.UNIT in recent or (around.earlier.text == "+" and Role.PLACE in recent)
    is_paid = Role.PLAYER in recent | {around.after.role, around.later.role} or around.after.value == REST
    return 0 < around.before.sense.number < 3 and is_listed and not is_paid


def _touches_number(token: Token, around: Around) -> bool:
    """A number of three figures is a year, as in "F905"."""
    return around.after.role is Role.NUMBER and token.end == around.after.start and around.after.sense.number < 100


def _role_between(token: Token, around: Around) -> Role:
    if token.role is Role.DASH:
        return _dash(token, around)
    if (
        token.role is Role.NUMBER
        and around.before.text.casefold() in _BEFORE_A_PRICE
        and around.before.role is Role.FILLER
    ):
        return Role.FIGURE
    around.token = token
    return shifted_role(around)


def _dash(token: Token, around: Around) -> Role:
    """A dash is an arrow between places, a minus sign before a price, and nothing inside a word."""
    if around.before.role in (Role.PLACE, Role.ARMY) and around.after.role is Role.PLACE:
        return Role.TO
    is_price = around.after.role is Role.NUMBER and around.later.role in (Role.STOP, Role.GOLD, Role.CLOSE)
    is_price |= token.text == "=" and around.after.role is Role.NUMBER and around.later.role in (Role.OPEN, Role.COMMA)
    signed = token.end == around.after.start and around.before.end < token.start
    if is_price and (signed or (token.text == "=" and around.before.role is not Role.UNIT)):
        return Role.FILLER
    in_word = token.text == "-" and around.before.end == token.start and token.end == around.after.start
    is_a_shaft = around.earlier.text == "<" and around.earlier.role is Role.FROM  # of "<--"
    return Role.FILLER if in_word or is_a_shaft or around.before.role is Role.FROM else Role.DASH

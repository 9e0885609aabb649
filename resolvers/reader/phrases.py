"""Gathers a run's tokens into phrases: the units spoken of, each place with its part in the order, sums of gold."""

from collections.abc import Sequence
from enum import Enum, auto

from msgspec import Struct

from resolvers.reader.goods import Goods, goods_in
from resolvers.reader.senses import PREPOSITIONS
from resolvers.reader.tokens import Token
from resolvers.reader.vocabulary import BUY, HOLD, MOVE, Role, Vocabulary


class Slot(Enum):
    GOODS = auto()
    ORIGIN = auto()
    DESTINATION = auto()
    VIA = auto()
    AT = auto()
    PLACE = auto()  # with no preposition
    PLAYER = auto()
    ARMY = auto()
    NEW_NAME = auto()
    GOLD = auto()
    MEANS = auto()
    TEXT = auto()
    VERB = auto()
    WORD = auto()


class Phrase(Struct):
    slot: Slot
    head: Token
    start: int
    end: int
    led_by: Role | None = None  # its preposition
    goods: Goods | None = None
    number: int | None = None


_PLACE_SLOTS = {
    Role.FROM: Slot.ORIGIN,
    Role.TO: Slot.DESTINATION,
    Role.ON: Slot.DESTINATION,
    Role.VIA: Slot.VIA,
    Role.BY: Slot.VIA,
    Role.IN: Slot.AT,
    Role.FOR: Slot.AT,
    Role.OF: Slot.AT,
}
_OPENS_GOODS = frozenset({Role.NUMBER, Role.AMOUNT, Role.A, Role.THE, Role.HIS, Role.MORE, Role.NEW, Role.UNIT})
_IN_GOODS = _OPENS_GOODS | {Role.OF, Role.FILLER, Role.UNKNOWN, Role.EXCEPT, Role.POSSESSIVE, Role.PLACE, Role.PLAYER}
_IN_GOODS |= {Role.QUALITY}
_SIMPLE = {Role.VERB: Slot.VERB, Role.MEANS: Slot.MEANS, Role.TEXT: Slot.TEXT, Role.PLAYER: Slot.PLAYER}
_SIMPLE |= {Role.ARMY: Slot.ARMY, Role.NEW_NAME: Slot.NEW_NAME}
_SPENT_ON = frozenset({Role.UNIT, Role.A, Role.NUMBER})
_JOINING = ("join", "rejoin")
_LONGEST_GOODS = 10  # tokens


class PhraseReader:
    def __init__(self, tokens: Sequence[Token], vocabulary: Vocabulary, player: str) -> None:
        self.tokens, self.vocabulary, self.player = tokens, vocabulary, player
        self.phrases: list[Phrase] = []
        self.at = 0
        self.preposition: Token | None = None
        self.verb: Token | None = None

    def read(self) -> list[Phrase]:
        while self.at < len(self.tokens):
            token = self.tokens[self.at]
            if token.role in PREPOSITIONS:
                # In "from each of" and "on to", one of the two says it all.
                if not (self.preposition and token.role is Role.OF):
                    self.preposition = token
                self.at += 1
            elif not (self._exception() or self._gold() or self._those_joined() or self._goods()):
                self._single(token)
        if self.preposition and self._breaks_off(self.preposition):
            blank = self.preposition.meaning(Role.UNKNOWN)
            self.phrases.append(Phrase(Slot.WORD, blank, blank.start, blank.end, Role.TO))
        return self.phrases

    def _breaks_off(self, preposition: Token) -> bool:
        """As "2 guards from Kent to" does, which must not borrow the end of another order."""
        is_last = preposition is self.tokens[-1] and preposition.role is Role.TO
        return is_last and self._has(Slot.GOODS) and self.phrases[-1].slot in (Slot.ORIGIN, Slot.PLACE)

    def _role(self, at: int) -> Role:
        return self.tokens[at].role if 0 <= at < len(self.tokens) else Role.STOP

    def _add(self, slot: Slot, length: int, goods: Goods | None = None, number: int | None = None) -> None:
        first, last = self.preposition or self.tokens[self.at], self.tokens[self.at + length - 1]
        led_by = self.preposition.role if self.preposition else None
        self.phrases.append(Phrase(slot, last, first.start, last.end, led_by, goods, number))
        self.at += length
        self.preposition = None

    def _single(self, token: Token) -> None:
        if token.role is Role.PLACE:
            self._add(self._place_slot(), 1)
        elif token.role in (Role.FILLER, Role.EACH) or (token.role is Role.THE and self._leads_to_a_place()):
            if token.role is Role.EACH:
                self.phrases.append(Phrase(Slot.WORD, token, token.start, token.end))
            self.at += 1
        else:
            if token.text.casefold() in ("he", "she"):  # what was left of "in return he pays" does not govern him
                self.preposition = None
            self.verb = token if token.role is Role.VERB else self.verb
            is_own_name = token.role is Role.PLAYER and token.value == self.player
            self._add(Slot.WORD if is_own_name else _SIMPLE.get(token.role, Slot.WORD), 1)

    def _leads_to_a_place(self) -> bool:
        roles = (self._role(at) for at in range(self.at + 1, self.at + 5))
        return next((role for role in roles if role not in (Role.FILLER, Role.THE)), None) is Role.PLACE

    def _place_slot(self) -> Slot:
        led_by = self.preposition.role if self.preposition else None
        recent = [phrase for phrase in self.phrases[-2:] if phrase.head.role is not Role.ME]
        if recent and recent[-1].slot is Slot.VERB:
            verb = recent[-1].head
            if verb.value == HOLD and verb.text.casefold().startswith("leav") and not led_by:
                return Slot.ORIGIN
            if verb.value == HOLD and led_by is Role.ON:
                return Slot.AT
            is_journey = self._role(self.at + 1) is Role.TO and self._role(self.at + 2) is Role.PLACE
            if verb.sense.aimed and led_by in (None, Role.IN, Role.OF) and not is_journey and verb.value != BUY:
                return Slot.DESTINATION
            if led_by is Role.IN and (verb.text.casefold().startswith("embark") or verb.text.endswith(" ship")):
                return Slot.ORIGIN
            if verb.value == MOVE and led_by in (Role.IN, Role.FOR):
                return Slot.DESTINATION
        if led_by is Role.ON and recent and recent[-1].goods and recent[-1].goods.definite and self._goes_on_to():
            return Slot.AT  # "the army on Kent to Essex"
        if led_by in (Role.FOR, Role.IN) and self._has(Slot.ORIGIN) and not self._has(Slot.DESTINATION):
            since = next(p for p in reversed(self.phrases) if p.slot in (Slot.ORIGIN, Slot.GOODS))
            return Slot.DESTINATION if since.slot is Slot.ORIGIN else Slot.AT
        goes = self.verb is not None and self.verb.value == MOVE
        if (
            goes
            and led_by is Role.IN
            and recent
            and (recent[-1].head.role is Role.THEM or recent[-1].led_by is Role.OF)
        ):
            return Slot.DESTINATION  # "land them in Kent", "move 2 of York in Kent"
        return _PLACE_SLOTS.get(led_by, Slot.PLACE) if led_by else Slot.PLACE

    def _goes_on_to(self) -> bool:
        roles = [
            role for role in map(self._role, range(self.at + 1, self.at + 5)) if role not in (Role.FILLER, Role.THE)
        ]
        return roles[:2] == [Role.TO, Role.PLACE]

    def _exception(self) -> bool:
        """The "except one" of "everything in Kent except one"."""
        goods = next((phrase.goods for phrase in reversed(self.phrases[-6:]) if phrase.goods), None)
        if (
            not goods
            or (goods.count and not goods.amount)
            or (self._role(self.at), self._role(self.at + 1)) != (Role.EXCEPT, Role.NUMBER)
        ):
            return False
        goods.count, goods.spare = None, self.tokens[self.at + 1].sense.number
        self.at += 2
        if self._role(self.at) is Role.UNIT:
            goods.kind = goods.kind or self.tokens[self.at].value
            self.at += 1
        return True

    def _gold(self) -> bool:
        """A number is gold if it says so, or is spent "on" units, or is what they are bought "for"."""
        if self._role(self.at) is not Role.NUMBER:
            return False
        number, after = self.tokens[self.at].sense.number, self._role(self.at + 1)
        if after is Role.GOLD:
            self._add(Slot.GOLD, 2, number=number)
        elif (after in (Role.MORE, Role.IN, Role.OF) and self._role(self.at + 2) is Role.GOLD) or self._is_part_spent():
            self._add(Slot.GOLD, 3, number=number)
        elif ((after is Role.ON or self._goes_into()) and self._role(self.at + 2) in _SPENT_ON) or (
            self._role(self.at - 1) in (Role.FOR, Role.IN) and after in (Role.STOP, Role.EACH, Role.IN)
        ):
            self._add(Slot.GOLD, 1, number=number)
        else:
            return False
        return True

    def _is_part_spent(self) -> bool:
        """As in "12 of them on 3 guards"."""
        return [self._role(self.at + n) for n in range(1, 5)] == [Role.OF, Role.THEM, Role.ON, Role.NUMBER]

    def _goes_into(self) -> bool:
        return self._role(self.at + 1) is Role.TO and self.tokens[self.at + 1].text.casefold() == "into"

    def _those_joined(self) -> bool:
        """In "the Kent guard joins the others in Essex", the others only say where he goes."""
        joins = self._role(self.at - 1) is Role.VERB and self.tokens[self.at - 1].text.casefold().startswith(_JOINING)
        if not (joins and self._has(Slot.GOODS) and self._role(self.at) in (Role.THE, Role.HIS)):
            return False
        length = self._goods_length()
        end = self.at + length + 1 + (self._role(self.at + length + 1) is Role.THE)
        if not length or self._role(self.at + length) is not Role.IN or self._role(end) is not Role.PLACE:
            return False
        self._add(Slot.DESTINATION, end + 1 - self.at)
        return True

    def _goods(self) -> bool:
        length = self._goods_length()
        if not length:
            return False
        goods = goods_in(self.tokens[self.at : self.at + length], self.player)
        if goods.kind in self.vocabulary.carriers and self._is_carrier():
            if self._role(self.at + length) is Role.IN:  # where the carrier lies is no part of the order
                length += next((n + 1 for n in (1, 2) if self._role(self.at + length + n) is Role.PLACE), 0)
            elif len(self.tokens[self.at].text) == 1 and self._role(self.at + length) is Role.PLACE:  # "by F North Sea"
                length += 1
            self._add(Slot.MEANS, length)
        else:
            self._add(Slot.GOODS, length, goods)
        return True

    def _is_carrier(self) -> bool:
        led_by = self.preposition.role if self.preposition else None
        if led_by in (Role.BY, Role.VIA):
            return bool(self.phrases) or self._role(self.at) not in (Role.NUMBER, Role.A)  # else a slip for "buy"
        onto = self.preposition is not None and self.preposition.text.casefold() == "onto"
        cargo = any(phrase.goods and (phrase.goods.kind or phrase.goods.count) for phrase in self.phrases[-6:])
        goes = self.verb is not None and self.verb.value == MOVE and not self.verb.sense.aimed
        boards = self._role(self.at - 1) is Role.VERB and self.verb is not None and self.verb.sense.aimed
        return (boards and cargo and not self._has(Slot.DESTINATION)) or (
            (onto or led_by in (Role.WITH, Role.ON, Role.IN)) and (cargo or goes)
        )

    def _has(self, slot: Slot) -> bool:
        return any(phrase.slot is slot for phrase in self.phrases[-6:])

    def _goods_length(self) -> int:
        """How many tokens make a phrase that ends in a unit; failing that, one that ends in a number or amount."""
        first = self._role(self.at)
        if first is Role.PLACE and (self.preposition or self._role(self.at - 1) is Role.UNIT):
            owns = self._role(self.at + 1) is Role.POSSESSIVE
            if not owns and not (self.preposition and self.preposition.role in (Role.WITH, Role.OF, Role.BY)):
                return 0
        if first not in _OPENS_GOODS and first not in (Role.PLACE, Role.PLAYER, Role.THEM):
            return 0
        fallback = 0
        for length in range(1, _LONGEST_GOODS):
            at = self.at + length - 1
            role = self._role(at)
            if role in (Role.UNIT, Role.THEM) and (role is Role.UNIT or length == 1 or self._role(at - 1) is Role.OF):
                return length + (role is Role.THEM and self._role(at + 1) in (Role.AMOUNT,))
            if role is Role.GOLD and fallback and self._role(at - 1) is not Role.NUMBER:
                return length
            if role not in _IN_GOODS or not self._may_follow(at):
                break
            if role in (Role.NUMBER, Role.AMOUNT) or (role is Role.MORE and fallback == length - 1 > 0):
                fallback = length
        return self._with_stranger(fallback)

    def _may_follow(self, at: int) -> bool:
        role, before, after = self._role(at), self._role(at - 1), self._role(at + 1)
        if role is Role.PLACE:
            if (before, after) == (Role.THE, Role.NUMBER) and self.tokens[at + 1].text.isalpha():  # "the Kent three"
                return not self.preposition
            return after in (Role.UNIT, Role.POSSESSIVE, Role.NEW) or self.tokens[at].text.endswith("s'")
        if role is Role.PLAYER:
            return after is Role.POSSESSIVE
        if at == self.at:
            return True
        if role is Role.NUMBER and after is Role.GOLD:
            return False
        if role in (Role.NUMBER, Role.A, Role.AMOUNT, Role.THE, Role.HIS):
            return before not in (Role.NUMBER, Role.UNKNOWN, Role.FILLER) or self.tokens[at - 1].text == "last"
        return not (role is Role.UNKNOWN and before is Role.UNKNOWN and self._role(at - 2) is Role.UNKNOWN)

    def _with_stranger(self, length: int) -> int:
        """Takes in the noun of "3 dragons" or "a dragon", which is no unit."""
        counts = self._role(self.at + max(length, 1) - 1) in (Role.NUMBER, Role.A, Role.MORE)
        end = self.at + max(length, 1)
        counts &= not (
            self._role(end - 2) is Role.POSSESSIVE and self._role(end + 1) is Role.TO
        )  # "Kent's 3 step into"
        while counts and self._role(end) in (Role.UNKNOWN, Role.NEW) and end < self.at + length + 3:
            end += 1
        return end - self.at if counts and self._role(end - 1) is Role.UNKNOWN else length

"""Which orders some words point at: "3 to 5", "the last one", "the Kent move", "the bit about Lot"."""

import re
from collections.abc import Sequence

from msgspec import Struct

from resolvers.orders import Order
from resolvers.reader.cancelling import BY_NUMBER
from resolvers.reader.clauses import Clause
from resolvers.reader.edits import Pointer
from resolvers.reader.english import ALL, BOTH, ORDINALS
from resolvers.reader.limits import MOST_ORDERS
from resolvers.reader.parser import Parser
from resolvers.reader.phrasing import Unclear, either
from resolvers.reader.senses import PREPOSITIONS
from resolvers.reader.sheet import Sheet, by_their_verb, quoted
from resolvers.reader.tokens import Token
from resolvers.reader.vocabulary import BUY, LOOSE_ACTS, Role, Tense, spelled_out

_ITEM = r"(?:orders?|numbers?|items?|lines?|nos?(?: \.)?|#) (?:# )?"
_NUMBERS = re.compile(rf"(?:{_ITEM})?(\d{{1,3}})(?: (?:-|–|to|through|thru) (?:{_ITEM})?(\d{{1,3}}))?")
_BY_POSITION = re.compile(r"(?:the|my) (\w+) (?:one|order|item|line)(?: (?:on|in) (?:the|my|your) (?:list|receipt))?")
_BY_POSITIONS = re.compile(r"the (\w+(?: (?:, and|and|,) (?:the )?\w+)+)(?: (?:ones|orders|items|lines))?")
_AT_ONE_END = re.compile(r"(?:the|my) (?P<end>first|last) (?P<count>two|three|four|[2-4])(?: orders| items| lines)?")
_AN_ENTRY = re.compile(r"\b(?:bit|part|line|order|item|number)\b")
_JOINT = re.compile(r" (?:, and|and|n|&|,) ")
_IDLE_ROLES = PREPOSITIONS | {Role.THE, Role.POSSESSIVE, Role.WE}
_IDLE_WORDS = frozenset(spelled_out("bit, about, part, line, thing, one[s], number, am, 'm, was, which, declaration"))
_SORTS = frozenset({Role.UNIT, Role.VERB, Role.GOLD})  # a name alone may be said of anything


class Reference(Struct, frozen=True):
    orders: Sequence[Order]
    means_all: bool  # if there are several, it is not a choice among them

    def meant(self) -> Sequence[Order]:
        if len(set(self.orders)) > 1 and not self.means_all:
            raise Unclear(f"That could mean {either(quoted(self.orders))}.", BY_NUMBER)
        return self.orders


class References(Struct):
    parser: Parser
    sheet: Sheet
    rethinks: bool  # the words are a second thought, and so may be about an order of this same message
    of_letters: bool  # the message speaks of mail, so "the last two" may be no orders

    def to(self, words: str, pointer: Pointer) -> Reference | None:
        if pointer is Pointer.SEVERAL:
            return None if words.isdecimal() else self.to(words, Pointer.LIST)
        if pointer is Pointer.ENTRY:
            return self.to(words, Pointer.LIST) if _AN_ENTRY.search(words) else None
        if pointer is Pointer.GOAL:
            is_a_place = self.parser.tokens(words)[0].role is Role.PLACE
            return self.to(words, Pointer.NAME) if is_a_place else None
        if pointer is Pointer.LIST and (several := self._by_positions(words)):
            return several
        parts = _JOINT.split(words) if pointer is Pointer.LIST else [words]
        may_be_bare = pointer is Pointer.LIST
        found = [
            self._by_number(part, may_be_bare=may_be_bare) or self._by_description(part, pointer) for part in parts
        ]
        if not all(found):
            return None
        return found[0] if len(found) == 1 else Reference([o for each in found if each for o in each.meant()], True)

    def _by_positions(self, words: str) -> Reference | None:
        """As in "the second and fourth orders"."""
        sheet, found = self.sheet, _BY_POSITIONS.fullmatch(words)
        if not found or not sheet.standing or sheet.entries or self.of_letters:
            return None
        numbers = [ORDINALS.get(word.removeprefix("the "), 0) for word in _JOINT.split(found[1])]
        return Reference([sheet.numbered(number) for number in numbers], means_all=True) if all(numbers) else None

    def _by_number(self, words: str, *, may_be_bare: bool) -> Reference | None:
        """The numbers are those of the receipt that is answered."""
        sheet = self.sheet
        if (position := _BY_POSITION.fullmatch(words)) and sheet.standing and not sheet.entries:
            number = sheet.last_number if position[1] in ("last", "final", "bottom") else ORDINALS.get(position[1])
            return Reference([sheet.numbered(number)], means_all=True) if number else None
        if (several := _AT_ONE_END.fullmatch(words)) and sheet.standing and not (sheet.entries or self.of_letters):
            count = self.parser.tokens(several["count"])[0].sense.number
            first = 1 if several["end"] == "first" else sheet.last_number - count + 1
            return Reference([sheet.numbered(number) for number in range(first, first + count)], means_all=True)
        if (span := _NUMBERS.fullmatch(words)) and sheet.standing and (may_be_bare or not words[0].isdigit()):
            numbers = range(int(span[1]), min(int(span[2] or span[1]), MOST_ORDERS) + 1)
            return Reference([sheet.numbered(number) for number in numbers], means_all=True) if numbers else None
        return None

    def _by_description(self, words: str, pointer: Pointer) -> Reference | None:
        """Every word must be true of the orders, or idle."""
        tokens = self.parser.tokens(words)
        pairs = zip([None, *tokens], tokens, strict=False)
        telling = [(before, token) for before, token in pairs if not _is_idle(token)]
        if not (telling and _may_point(tokens, [token for _, token in telling], pointer)):
            return None
        own, earlier = (
            [order for order in pool if _is_described(self.sheet.gist(order), telling, pointer)]
            for pool in (self.sheet.orders(), self.sheet.earlier())
        )
        orders = by_their_verb((own if self.rethinks else []) if own else earlier, tokens)
        return Reference(orders, pointer is Pointer.MENTION or self._means_all(tokens, orders)) if orders else None

    def _means_all(self, tokens: Sequence[Token], orders: Sequence[Order]) -> bool:
        """A plural such as "the guards" may be all that are bought or all that are moved, but hardly both."""
        are_acts = any(token.sense.tense is Tense.NOUN and token.text.endswith("s") for token in tokens)
        is_plural = any(token.sense.plural or token.value in (ALL, BOTH) for token in tokens)
        return are_acts or (is_plural and len({self.sheet.gist(order).acts for order in orders}) == 1)


def _is_idle(token: Token) -> bool:
    is_loose = token.role is Role.VERB and token.value in LOOSE_ACTS
    return is_loose or token.role in _IDLE_ROLES or token.value in (ALL, BOTH) or token.text in _IDLE_WORDS


def _may_point(tokens: Sequence[Token], telling: Sequence[Token], pointer: Pointer) -> bool:
    """Words that open with a verb or a number are more often an order of their own."""
    first = tokens[0]
    match pointer:
        case Pointer.NAME | Pointer.MENTION:
            return len(tokens) == 1 and first.role in (Role.PLACE, Role.PLAYER, Role.ARMY)
        case Pointer.DEED:
            return all(token.role is Role.VERB for token in telling)
        case Pointer.UNITS:
            return first.role in (Role.THE, Role.NUMBER, Role.UNIT) and any(t.role is Role.UNIT for t in telling)
    is_definite = first.role is Role.THE or first.value in (ALL, BOTH) or (pointer is Pointer.LIST and not tokens[1:])
    is_definite |= [token.role for token in tokens] == [Role.PLACE, Role.VERB]  # "Kent attack"
    is_bare_verb = first.role is Role.VERB and first.sense.tense is Tense.BARE
    has_a_sort = any(token.role in _SORTS for token in telling) or tokens[-1].text in ("one", "ones")
    return is_definite and not is_bare_verb and has_a_sort


def _is_described(gist: Clause, words: Sequence[tuple[Token | None, Token]], pointer: Pointer) -> bool:
    if pointer is Pointer.NAME and words[0][1].role is Role.PLACE:
        end = gist.destination or gist.source
        return end is not None and end.value == words[0][1].value
    return not (pointer is Pointer.MOVE and BUY in gist.acts) and all(_fits(*word, gist) for word in words)


def _fits(before: Token | None, token: Token, gist: Clause) -> bool:
    match token.role:
        case Role.PLACE if before and before.role in (Role.FROM, Role.TO, Role.IN):
            end = gist.destination if before.role is Role.TO else gist.source
            return end is not None and end.value == token.value
        case Role.PLACE | Role.PLAYER | Role.ARMY:
            return token.value in gist.names
        case Role.UNIT:
            return token.value == gist.goods.kind
        case Role.VERB:
            return token.value in gist.acts | gist.implied
        case Role.NUMBER:
            return token.sense.number in (gist.goods.count, gist.gold)
        case Role.GOLD:
            return gist.gold is not None
    return token.role is Role.NEW and BUY in gist.acts

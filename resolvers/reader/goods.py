"""What a phrase says of the units that it names."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from resolvers.reader.english import ALL, HALF, MOST, REST, SOME
from resolvers.reader.tokens import Token
from resolvers.reader.vocabulary import Role

_PARTS = {"third": 3, "quarter": 4, "fifth": 5}


class Goods(Struct):
    """Some units, as far as the words describe them: "two of my Kent units", "the rest", "them"."""

    kind: str = ""
    count: int | None = None
    amount: str = ""  # in words that give no number: one of `english.AMOUNTS`
    shares: int = 1  # they are one of so many equal parts
    fraction: Fraction | None = None  # "two thirds of"; the amount is then SOME, so a rulebook may simply ask
    spare: int = 0  # "all but one"
    place: Token | None = None
    plural: bool = False
    definite: bool = False  # they exist already
    mine: bool = False
    pronoun: bool = False
    more: bool = False
    fewer: bool = False
    new: bool = False
    foreign: bool = False  # another player's
    owner: Token | None = None  # that player, if named
    stranger: str = ""  # a noun that the vocabulary lacks
    qualities: tuple[str, ...] = ()  # named before the noun
    noun: Token | None = None
    misheard: Token | None = None  # a word that was taken for the number that it sounds like

    @property
    def single(self) -> bool:
        """Whether the noun alone says that there is one."""
        return self.noun is not None and not self.plural and not self.noun.sense.collective

    @property
    def counted(self) -> bool:
        return self.count is not None or bool(self.amount)


def _amount_of(amounts: Sequence[str]) -> str:
    """Of two, the later may say more: "all the rest", "with the rest as many as I can"."""
    if MOST in amounts:
        return MOST
    return REST if REST in amounts and amounts[0] == ALL else next(iter(amounts), "")


def _fraction_in(tokens: Sequence[Token]) -> Fraction | None:
    words = [token for token in tokens if token.text != "-"]
    for count, part, following in zip(words, words[1:], words[2:], strict=False):
        if following.role is Role.OF and (parts := _PARTS.get(part.text.casefold().removesuffix("s"))):
            return Fraction(count.sense.number or 1, parts)
    return None


def goods_in(tokens: Sequence[Token], player: str) -> Goods:
    roles = [token.role for token in tokens]
    last = tokens[-1]
    excepted = roles.index(Role.EXCEPT) if Role.EXCEPT in roles else len(tokens)
    numbers = [token.sense.number for token in tokens[:excepted] if token.role is Role.NUMBER]
    amounts = [token.value for token in tokens if token.role is Role.AMOUNT]
    goods = Goods(
        count=numbers[0] if numbers else None,
        amount=_amount_of(amounts),
        spare=next((token.sense.number for token in tokens[excepted:] if token.role is Role.NUMBER), 0),
        place=next((token for token in tokens if token.role is Role.PLACE), None),
        definite=bool({Role.THE, Role.POSSESSIVE, Role.PLACE, Role.THEM, Role.HIS} & set(roles)),
        mine=any(token.text.casefold() in ("my", "our") for token in tokens),
        pronoun=Role.THEM in roles,
        misheard=next((token for token in tokens if token.role is Role.NUMBER and token.guessed), None),
        fewer=any(token.text.casefold() in ("fewer", "less") for token in tokens),
        qualities=tuple(token.value for token in tokens if token.role is Role.QUALITY),
        more=Role.MORE in roles,
        new=Role.NEW in roles or last.text.casefold().startswith("new "),
        owner=next((token for token in tokens if token.role is Role.PLAYER and token.value != player), None),
        foreign=any(token.role is Role.PLAYER and token.value != player for token in tokens) or Role.HIS in roles,
    )
    if goods.count and goods.amount in (HALF, SOME) and roles[0] is Role.AMOUNT:  # "half of my six guards"
        is_whole = goods.amount == HALF and goods.count % 2 == 0
        goods.count, goods.amount = (goods.count // 2, "") if is_whole else (None, SOME)
    if fraction := _fraction_in(tokens):
        goods.count, goods.amount, goods.fraction = None, SOME, fraction
    if excepted < len(tokens) and not goods.spare:  # "all but the Kent guards" names those that are not meant
        goods.amount, goods.count = SOME, None
    if last.role is Role.UNIT:
        goods.kind, goods.plural, goods.noun = last.value, last.sense.plural, last
    elif last.role is Role.UNKNOWN:
        goods.stranger = " ".join(token.text for token in tokens if token.role is Role.UNKNOWN)
    elif last.role is Role.GOLD and goods.amount in (ALL, REST):
        goods.amount, goods.definite = MOST, False
    if not goods.counted and roles[0] is Role.A and not goods.plural:
        is_a_body = last.sense.collective and last.text.casefold() not in ("army", "fleet")  # "a suitable force"
        goods.count, goods.amount = (None, SOME) if is_a_body else (1, "")
    return goods

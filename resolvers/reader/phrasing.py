"""What a rulebook hands to the reader, and what the reader tells it about each clause."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from events.wording import listed
from resolvers.orders import Order
from resolvers.reader.clauses import Clause
from resolvers.reader.forms import Form
from resolvers.reader.reading import Situation
from resolvers.reader.tokens import Token
from resolvers.reader.vocabulary import Role, Vocabulary


class Unclear(Exception):
    """A clause looks like an order, but gives none. Both arguments are whole sentences."""

    def __init__(self, why: str, fix: str, *, firm: bool = False, amends: bool = False) -> None:
        """`firm`: no other order in the message can explain the clause away.

        `amends`: the clause changes the order before it, which is left out unless a later one takes its place.
        """
        super().__init__(why)
        self.why, self.fix, self.firm, self.amends = why, fix, firm, amends


class Focus(Struct, frozen=True):
    """What was last spoken of, for "them", "there" and "him" to refer to."""

    act: str = ""
    kind: str = ""
    count: int | None = None
    place: str = ""
    destination: str = ""
    player: str = ""
    aim: str = ""  # a place that is to be attacked, with units that have yet to be named
    near: bool = False  # it was in this same sentence
    army: str = ""
    antecedent: str = ""  # that army, if "it" could mean nothing else
    remark: Clause = field(default_factory=Clause)  # the latest clause that gave no order, if none has been given since

    def moved_to(self, clause: Clause, situation: Situation, act: str = "") -> "Focus":
        """The focus after a clause. `act` is that of the order which it gave, if any."""
        army = clause.new_name or (clause.armies[-1].head.value if clause.armies else self.army)
        after = self._after(clause, situation, act)
        return replace(
            after, army=army, antecedent=self._antecedent(clause, army, situation), remark=Clause() if act else clause
        )

    def _antecedent(self, clause: Clause, army: str, situation: Situation) -> str:
        if clause.armies or clause.new_name:
            return "" if len(set(clause.armies_after(None))) > 1 else army
        is_of_a_home = clause.source is not None and situation.view.owners.get(clause.source.value) == situation.player
        return "" if is_of_a_home else self.antecedent

    def _after(self, clause: Clause, situation: Situation, act: str) -> "Focus":
        player = (clause.player.head.value if clause.player else "") or self.player
        place = clause.source.value if clause.source else ""
        destination = clause.destination.value if clause.destination else ""
        is_past = Role.EARLIER in clause.marks or (Role.OTHER_TURN in clause.marks and "moved" in clause.wording)
        if is_past and situation.player in situation.view.units.get(destination, {}):
            place = destination  # where they went is where they are
        if clause.theirs and situation.player not in situation.view.units.get(place, {}):
            return replace(self, player=player, destination=destination or self.destination, near=True)
        if clause.goods.kind or place:
            aim = self.aim if destination in ("", self.aim) else ""
            return Focus(
                act, clause.goods.kind or self.kind, clause.goods.count, place, destination, player, aim, near=True
            )
        return replace(self, player=player, destination=destination or self.destination, near=True)


class Context(Struct, kw_only=True):
    """One clause's surroundings."""

    situation: Situation
    focus: Focus
    heading: Clause  # what the headings and labels above it supply
    before: Sequence[Order]  # this message's orders so far
    after: Sequence[Order] | None = None  # and those that follow, once they are known
    earlier: Sequence[Order] = ()  # the orders that stand from earlier messages
    reserve: int = 0  # gold that the player wants kept back from "the rest"
    keeps_accounts: bool = False  # the message adds up what it spends, so a number after a unit may be its price
    guesses: list[str] = field(default_factory=list)
    open_ended: bool = False

    def others(self) -> list[Order]:
        """The message's other orders. A clause that asks, as "the rest" must, is read again when all are known."""
        self.open_ended = True
        return [*self.before, *(self.after or ())]

    def stands_alone(self) -> bool:
        """Whether the message has proved to give no other order. That is never so at a clause's first reading."""
        return not self.others() and self.after is not None

    def name(self, token: Token, fits: Callable[[str], bool] | None = None) -> str:
        """The place or player that a token names. Part of a name will do where only one that has it fits."""
        choices = token.sense.choices
        if not choices:
            return token.value
        fitting = [choice for choice in choices if fits(choice)] if fits and not token.guessed else []
        if len(fitting) != 1:
            raise Unclear(f"“{token.text}” could mean {either(fitting or choices)}.", "Give the name in full.")
        self.guesses.append(f"read “{token.text}” as {fitting[0]}")
        return fitting[0]


class Phrasing(Struct, frozen=True, kw_only=True):
    forms: Sequence[Form]
    vocabulary: Vocabulary
    # The orders in a clause: none if it is only talk. Raises `Unclear` if it may be an order and cannot be placed.
    make: Callable[[Clause, Context], Sequence[Order]]
    # Under rules whose armies have names, those of the player's. See `Clause.armies` and `Clause.new_name`.
    armies: Callable[[Situation], Iterable[str]] | None = None
    # Other names that only this player's position has, such as those of heroes: each spelling, with the kind of unit
    # that it is then read as. `make` knows what it means by that kind.
    own_names: Callable[[Situation], Iterable[tuple[str, str]]] = lambda _: ()
    # Is given a clause that calls off no order of this turn. Raises `Unclear` if it may mean one that outlasts its
    # turn, as a queued job or a treaty does.
    query_lasting: Callable[[Clause, Situation], None] = lambda *_: None
    # A sentence for a player who asks for something that these rules lack.
    repertoire: str = "The manual lists the orders that there are."
    # The folder of networks that `training/` has fitted to this rulebook's messages, for a second opinion on each.
    weights: Path | None = None
    # Whether to ask the networks that all rulebooks share what a reply changes. They have learnt from these five.
    reviews_replies: bool = False


def either(names: Iterable[str]) -> str:
    return listed(names, "or")

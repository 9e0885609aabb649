"""Runs a rulebook's facts against a board."""

from collections.abc import Iterable, Mapping, Sequence

from events.base import Event, Fact
from resolvers.answers import Answers
from resolvers.board import AnyBoard
from resolvers.dice import Dice
from resolvers.orders import Order
from resolvers.rulebook import AnyRulebook


def fold(rules: AnyRulebook, board: AnyBoard, event: Event) -> None:
    board.apply(event)
    rules.fold(board, event)


def play_out(rules: AnyRulebook, board: AnyBoard, facts: Iterable[Fact]) -> list[Fact]:
    """Fold each fact into the board as it comes, so that the rule which yields the next one sees its effect."""
    played = []
    for fact in facts:
        fold(rules, board, fact.event)
        played.append(fact)
    return played


def adjudicate(
    rules: AnyRulebook, board: AnyBoard, orders: Mapping[str, Sequence[Order]], dice: Dice, answers: Answers
) -> tuple[list[Fact], AnyBoard]:
    """A turn's facts, each roll just before what it decided, and the board that follows. May raise `Waiting`."""
    after = board.copy()
    facts: list[Fact] = []
    for fact in rules.resolve(after, orders, dice, answers):
        fold(rules, after, fact.event)
        if dice.unrecorded or answers.unrecorded:
            facts += (*dice.take_rolls(), *answers.take_overrules())
        facts.append(fact)
    after.turn += 1
    return [*facts, *dice.take_rolls(), *answers.take_overrules()], after

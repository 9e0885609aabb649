"""All that one message from a seat asks for: its commands, its orders, and its word on the turn."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import get_args

from msgspec.structs import replace

from events.attendance import Readiness
from events.chain import as_json
from events.passages import Passage, bullets, prose
from events.refusal import Refusal, Unreachable
from events.store import GameNames
from events.turns import StoredOrder
from mailer.commands import acts, enquiries
from mailer.commands.calls import Call, not_done
from mailer.commands.grammar import Command
from mailer.commands.parting import Surroundings, take_apart
from projections.progress import Phase
from referee import inbox, results, votes
from referee.inbox import Handling
from referee.memos import Memo
from referee.outbox import LetterKind
from referee.receipts import Receipt
from referee.sitting import Inspection, Sitting
from referee.submitting import accept, read_for
from resolvers.reports.statements import Statement

_READINESS: Mapping[str, Readiness] = {word: word for word in get_args(Readiness)}
_POINTS_TO_A_FILE = re.compile(r"(?i)\D{0,60}\b(?:attach(?:ed|ment)|enclosed)\b\D{0,30}")
_MEANINGS = {
    "final": "Your orders are final. When everyone's are, the turn is resolved at once.",
    "wait": "The turn will not be resolved early, until you write “final”.",
    "not final": "Your orders are no longer final.",
}


def surroundings_of(inspection: Inspection, player: str) -> Surroundings:
    game = inspection.game

    def read(text: str) -> Receipt:
        return Receipt() if game.progress.phase == Phase.FORMING else read_for(inspection, player, text, alone=True)

    places = {name.casefold() for region in game.rules.map.regions for name in region.spellings}
    games = GameNames(inspection.connection)
    return Surroundings(player, {name.casefold() for name in game.progress.seated}, places, games, read)


class Errand:
    def __init__(
        self,
        sitting: Sitting,
        player: str,
        message_id: str,
        text: str,
        *,
        numbered: Sequence[StoredOrder] | None = None,
        warnings: Sequence[str] = (),
        question: int | None = None,
        has_text_file: bool = False,
    ) -> None:
        """`question` is the number of that whose letter this one answers."""
        self.sitting, self.player, self.message_id = sitting, player, message_id
        parts = take_apart(text, surroundings_of(sitting, player))
        self.commands, self._notes = parts.commands, (*warnings, *parts.notes)
        receipt = Receipt()
        if sitting.game.progress.phase != Phase.FORMING:
            receipt = read_for(sitting, player, parts.rest, numbered=numbered, warnings=self._notes)
        elif parts.rest.strip():
            self._notes += ("The game has not started, so nothing in your letter was read as an order.",)
        if has_text_file:
            receipt = _with_file_found(receipt)
        self.statements: list[Statement] = []
        if sitting.game.progress.phase == Phase.WAITING and parts.rest.strip():
            receipt = self._listen(parts.rest, receipt, question)
        self._disputes = tuple(command.text for command in self.commands if command.name == "dispute")
        has_press = any("press" in command.name for command in self.commands) or bool(parts.problems)
        self.receipt = replace(receipt, problems=(*parts.problems, *receipt.problems), holds_press=has_press)
        # Whether it matters which turn it counts for. One that holds nothing at all gets a receipt that says so.
        voting = any(command.name in (*_READINESS, *acts.VOTES) for command in self.commands)
        self.is_for_the_turn = not self.statements and (voting or self.receipt.is_for_the_turn or not self.commands)

    @property
    def only_enquires(self) -> bool:
        return not (self.is_for_the_turn or self.statements) and all(
            command.name in enquiries.COMMANDS for command in self.commands
        )

    def run_commands(self) -> None:
        """Those that do not depend on the turn. A message that was held for being late has had them run already."""
        earlier = inbox.get(self.sitting.connection, self.message_id).receipt
        answers = () if earlier and earlier.commands_done else self._run(enquiries.COMMANDS | acts.COMMANDS)
        if self.statements:
            answers += results.hear(self.sitting, self.player, self.statements, inbox.cause_of(self.message_id))
        questions = (*self.receipt.questions, *self._disputes)
        self.receipt = replace(self.receipt, answers=answers, questions=questions, commands_done=True)

    def answer(self) -> None:
        """For a message of commands alone. Some of them send letters of their own, and need no other."""
        self._keep(status=Handling.ANSWERED, remark="", asks=bool(self.receipt.questions))
        if self.receipt.answers or self._notes:
            notes = (bullets("Notes", *self._notes),) if self._notes else ()
            heading = f"{self.player}, about {f'“{self.commands[0].words[:40]}”' if self.commands else 'your answer'}"
            memo = Memo(heading, "", (*self.receipt.answers, *notes))
            self.sitting.owe(LetterKind.RESPONSE, self.player, message=self.message_id, memo=memo)

    def count(self, *, answer: bool = True) -> None:
        """For the open turn."""
        accept(self.sitting, self.player, self.message_id, self.receipt, answer=answer)
        said = (*self._declare_readiness(), *self._run(acts.VOTES))
        self.receipt = replace(self.receipt, answers=(*said, *self.receipt.answers))
        self._keep()

    def keep_for_later(self, *, asks: bool) -> None:
        done = (*enquiries.COMMANDS, *acts.COMMANDS) if self.receipt.commands_done else ()
        waiting = tuple(command.words for command in self.commands if command.name not in done)
        waiting += () if done else tuple(" ".join(said.words.split())[:300] for said in self.statements)
        self.receipt = replace(self.receipt, commands_held=waiting)
        self._keep(asks=asks and bool(self.receipt.questions))

    def _listen(self, text: str, receipt: Receipt, question: int | None) -> Receipt:
        """While a turn waits, a letter is an answer, unless it is plainly orders or only goes with its commands."""
        statements = list(results.hearer_for(self.sitting.game, self.player).statements(text, question))
        says_nothing = all(said.problem and said.number is None for said in statements)
        if not statements or (says_nothing and (receipt.changes_anything or receipt.questions or self.commands)):
            return receipt
        self.statements = statements
        if receipt.changes_anything:
            self._notes += (
                "No orders are taken while the turn waits. If you gave any, send them when the next opens.",
            )
        return Receipt(questions=receipt.questions)

    def _declare_readiness(self) -> list[Passage]:
        """Never final with a problem outstanding, or the turn could go before the player had mended it."""
        words = [command for command in self.commands if command.name in _READINESS]
        was_final = self.sitting.game.attendance.is_final(self.player)
        word = _READINESS[words[-1].name] if words else self._implied_readiness()
        if self.receipt.problems and (word == "final" or (word is None and was_final)):
            word, meaning = (
                "not final",
                "You are not marked final, because of what could not be done. Say it again when ready.",
            )
        elif word:
            meaning = _MEANINGS[word]
        else:
            return []
        try:
            votes.declare_readiness(self.sitting, self.player, word, inbox.cause_of(self.message_id))
        except Refusal as refusal:
            return [not_done(words[-1] if words else Command(word, word), refusal)]
        return [prose(word.capitalize(), meaning)]

    def _implied_readiness(self) -> Readiness | None:
        game = self.sitting.game
        has_acted = game.rules.settings.ready_when == "acted" and self.receipt.changes_anything
        if not has_acted or game.attendance.readiness.get(self.player) == "wait":
            return None
        return "final" if self.receipt.lines else "not final"

    def _run(self, handlers: Mapping[str, Callable[[Call], list[Passage]]]) -> tuple[Passage, ...]:
        """A handler refuses before it writes, so a refusal leaves the others' work standing."""
        answers: list[Passage] = []
        for command in dict.fromkeys(command for command in self.commands if command.name in handlers):
            try:
                answers += handlers[command.name](Call(self.sitting, self.player, self.message_id, command))
            except Unreachable:
                raise
            except Refusal as refusal:
                answers.append(not_done(command, refusal))
        return tuple(answers)

    def _keep(self, **values: object) -> None:
        inbox.amend(self.sitting.connection, self.message_id, receipt=as_json(self.receipt), **values)


def _with_file_found(receipt: Receipt) -> Receipt:
    """To the reader, “see attached” is an order left unwritten. It cannot know that it has read the file too."""
    pointers = [problem for problem in receipt.problems if _POINTS_TO_A_FILE.fullmatch(problem.text)]
    problems = tuple(problem for problem in receipt.problems if problem not in pointers)
    return replace(receipt, problems=problems, story=(*receipt.story, *(pointer.text for pointer in pointers)))


def carry_out(errand: Errand) -> Receipt:
    """A message that is known to be the player's, and in time."""
    errand.run_commands()
    if errand.is_for_the_turn:
        errand.count()
    else:
        errand.answer()
    return errand.receipt


def submit(sitting: Sitting, name: str, text: str) -> Receipt:
    """A message that came by another road, entered by the moderator. The player gets the usual receipt."""
    player = sitting.game.player(name)
    sitting.require(Phase.OPEN, Phase.WAITING)
    message_id = inbox.store(sitting.connection, sitting.now, game_id=sitting.game_id, player=player, text=text)
    return carry_out(
        Errand(sitting, player, message_id, text, warnings=["The moderator entered this message for you."])
    )


def check(inspection: Inspection, name: str, text: str) -> Receipt:
    """How a message would be read if no orders stood. Stores nothing, and carries out no command."""
    player = inspection.game.player(name)
    parts = take_apart(text, surroundings_of(inspection, player))
    receipt = read_for(inspection, player, parts.rest, alone=True, warnings=parts.notes)
    commands = tuple(command.words for command in parts.commands)
    return replace(receipt, problems=(*parts.problems, *receipt.problems), commands_held=commands)


def asks_for_something(inspection: Inspection, player: str, text: str) -> bool:
    """Whether a message holds more than talk: an order, a command, a question, an answer or a story for the post."""
    around = surroundings_of(inspection, player)
    parts = take_apart(text, around)
    is_waiting = inspection.game.progress.phase == Phase.WAITING
    statements = results.hearer_for(inspection.game, player).statements(parts.rest, None) if is_waiting else ()
    is_an_answer = any(not said.problem for said in statements)
    return bool(parts.commands or parts.problems or around.read(parts.rest).is_for_the_turn or is_an_answer)


def release(sitting: Sitting, message_id: str) -> Receipt:
    """Have a held message count for the turn that is now open. It is read afresh, since the map may have changed."""
    message = inbox.get(sitting.connection, message_id)
    if message.status != Handling.HELD or message.player is None or message.text is None:
        raise Refusal(f"Message {message.id} is {message.status}, and only a held message can be released.")
    errand = Errand(sitting, message.player, message.id, message.text)
    if errand.is_for_the_turn:
        sitting.require(Phase.OPEN)
    return carry_out(errand)

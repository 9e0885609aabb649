"""Parts a letter into its commands, its press, and the rest, which is read for orders."""

import re
from collections.abc import Callable, Collection, Container, Iterable, Iterator

from msgspec import Struct, field
from msgspec.structs import replace

from mailer.commands import doubts
from mailer.commands.grammar import (
    FINAL,
    NOT_FINAL,
    Command,
    command_in,
    dispute_in,
    is_end,
    is_vague_end,
    nearly_press_to,
    press_in,
)
from mailer.commands.misspellings import respellings
from mailer.commands.signoffs import signoff_at
from referee.receipts import Receipt, ReceiptProblem

MOST_COMMANDS = 20
FEWEST_WORDS_OF_PROSE = 4
WRAPPED_LENGTH = 55
LINES_UNDER_A_HEADING = 3  # that are tried for orders

_STORY = re.compile(r"\[(?:story|post)\](?:(?!\[(?:story|post)\]).)*?\[/(?:story|post)\]", re.IGNORECASE | re.DOTALL)
_ENDS_IN_FINAL = re.compile(rf"(?<=[.!;,]) (?:(?P<denied>{NOT_FINAL})|{FINAL})[.!]?$", re.IGNORECASE)
_BEFORE_A_MARKER = re.compile(r"(?<=[.!?]) +(?=end (?:of )?press[.!]? *$)", re.IGNORECASE | re.MULTILINE)
_PERSONAL = re.compile(r"\b(?:i|me|we|us|our|you|your)\b", re.IGNORECASE)


class Surroundings(Struct, frozen=True):
    """What it takes to tell a command from an order or a tale. Names are in lower case."""

    player: str = ""
    players: Collection[str] = ()
    places: Collection[str] = ()
    games: Container[str] | None = None
    read: Callable[[str], Receipt] = lambda _: Receipt()


class Parts(Struct):
    rest: str = ""
    commands: list[Command] = field(default_factory=list)
    problems: list[ReceiptProblem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    suggestions: list[tuple[str, Command]] = field(default_factory=list)  # a misspelt line, and what it may mean


def suggestion(line: str, meant: Command) -> str:
    return f"“{line[:80]}” is no command, so nothing was done. Did you mean “{meant.words[:80]}”? If so, send that."


def take_apart(text: str, around: Surroundings) -> Parts:
    return _Parting(text, around).parts


class _Parting:
    def __init__(self, text: str, around: Surroundings) -> None:
        text = _BEFORE_A_MARKER.sub("\n", text)
        self.lines, self.around, self.parts = text.split("\n"), around, Parts()
        # The same lines with marked stories blotted out, so that nothing in one can be a command.
        self.visible = _STORY.sub(lambda story: re.sub(".", "§", story[0]), text).split("\n")
        self.kept = list(self.lines)
        self.names = {*around.players, *around.places}
        self.signoff = signoff_at(self.lines, around.player)
        self.taken: list[tuple[int, Command]] = []  # each with the number of its line
        self.may_have_lost_orders = False
        at = found = outside_from = 0
        while at < len(self.lines):
            block, command, stray_end = self._block_at(at), self._command_at(at), is_end(self.visible[at])
            misspelt = None if block or command else self._misspelt_block_at(at)
            found += bool(block or command or stray_end or misspelt)
            if found > MOST_COMMANDS:
                self._refuse_rest(at)
                break
            if block:
                at = outside_from = self._take_block(block, at)
            elif misspelt:
                at = outside_from = self._refuse_misspelt(misspelt, at)
            elif stray_end:
                at = outside_from = self._refuse_unbegun(outside_from, at)
            else:
                if command:
                    self._take_command(command, at)
                else:
                    self._suggest_for(at)
                at += 1
        self.parts.commands = [c for _, c in self.taken if not (c.name == "final" and self.may_have_lost_orders)]
        if len(self.parts.commands) < len(self.taken):
            self.parts.notes.append("Your “final” has not counted, in case you have those orders still to give.")
        self.parts.notes += [suggestion(line, meant) for line, meant in self.parts.suggestions]
        self.parts.rest = text if self.kept == self.lines else "\n".join(self.kept).strip("\n")

    def _command_at(self, at: int) -> Command | None:
        line = self.visible[at].rstrip()
        if last_words := _ENDS_IN_FINAL.search(line[-60:]):
            word = "not final" if last_words["denied"] else "final"
            return Command(word, word, text=_ENDS_IN_FINAL.sub("", self.lines[at].rstrip()))
        return command_in(line, self.around.games)

    def _block_at(self, at: int) -> Command | None:
        line = self.visible[at]
        opens_letter = at < 5 and all(
            len(above.split()) < FEWEST_WORDS_OF_PROSE and not self._press_in(above) for above in self.lines[:at]
        )
        return self._press_in(line) or dispute_in(line, opens_letter=opens_letter)

    def _misspelt_block_at(self, at: int) -> Command | None:
        """Press only if its readers are players: “preps to attack” is none."""
        for line in self._respellings(at):
            if (press := self._press_in(line)) and nearly_press_to(line, self.around.players):
                return press
            if dispute := dispute_in(line, opens_letter=False):
                return dispute
        return None

    def _suggest_for(self, at: int) -> None:
        commands = (command_in(line, self.around.games) for line in self._respellings(at))
        meant = next(filter(None, commands), None)
        if meant is None or len(self.parts.suggestions) >= MOST_COMMANDS:
            return
        may_be_a_heading = meant.name == "orders" or "orders" in self.lines[at].lower()
        is_heading = may_be_a_heading and self._orders_in(self.lines[at + 1 : at + 1 + LINES_UNDER_A_HEADING])
        if not (is_heading or self._is_in_a_tale(at)):
            self.parts.suggestions.append((self.lines[at].strip(), meant))

    def _respellings(self, at: int) -> Iterator[str]:
        return respellings(self.visible[at], self.names)

    def _press_in(self, line: str) -> Command | None:
        return press_in(line, self.around.players, self.around.places)

    def _take_command(self, command: Command, at: int) -> None:
        if (command.text and not self._orders_in([command.text])) or self._belongs_to_orders(command, at):
            return
        if not (command.text or _is_unmistakable(command)) and self._is_in_a_tale(at):
            self.parts.notes.append(
                f"“{command.words}” stood in the middle of other text, so it was not taken as a command. "
                "If you meant one, make it the first line of a letter."
            )
            return
        self.kept[at] = command.text
        self.taken.append((at, command))

    def _belongs_to_orders(self, command: Command, at: int) -> bool:
        """Above orders, “orders” is their heading; between them, “wait” is a second thought."""
        leads_on = command.name == "orders" or (command.name == "wait" and self._orders_in(self.kept[:at]))
        return leads_on and self._orders_in(self.lines[at + 1 : self._next_block(at)])

    def _is_in_a_tale(self, at: int) -> bool:
        above, below = self._nearest(reversed(range(at))), self._nearest(range(at + 1, len(self.lines)))
        if above is None or not self._is_prose(above):
            return False
        goes_on = below is not None and below != self.signoff and self._is_prose(below)
        return goes_on or (above == at - 1 and _runs_on(self.lines[above]))

    def _nearest(self, numbers: Iterable[int]) -> int | None:
        return next((at for at in numbers if self.lines[at].strip()), None)

    def _is_prose(self, at: int) -> bool:
        line = self.kept[at]
        if len(line.split()) < FEWEST_WORDS_OF_PROSE or "§" in self.visible[at]:
            return False
        return not (self._command_at(at) or self._block_at(at) or self.around.read(line).changes_anything)

    def _next_block(self, at: int) -> int:
        return next((later for later in range(at + 1, len(self.lines)) if self._block_at(later)), len(self.lines))

    def _take_block(self, block: Command, at: int) -> int:
        """Returns the number of the line after it."""
        limit = self._next_block(at)
        marker = next((later for later in range(at + 1, limit) if is_end(self.lines[later])), None)
        ending = marker or next((later for later in range(at + 1, limit) if is_vague_end(self.visible[later])), None)
        end = ending or (limit if block.name == "dispute" else self._likely_end(at, limit))
        body = [block.text, *self.lines[at + 1 : end]]
        if block.name == "anonymous press":
            body = body[: signoff_at(body, self.around.player)]
        block = replace(block, text="\n".join(body).strip())
        if block.name == "dispute" and not marker:
            self._note_orders_in(block)
        if problem := self._doubt_of(block, has_marker=bool(marker), is_ended=bool(ending)):
            self.parts.problems.append(problem)
        else:
            self.taken.append((at, block))
        after = end + 1 if ending else end
        self.kept[at:after] = [""] * (after - at)
        return after

    def _likely_end(self, at: int, limit: int) -> int:
        """With no marker: before the sign-off, and before any last lines that can only be orders or commands."""
        end = signed = at + signoff_at(self.lines[at:limit], self.around.player)
        while end - 1 > at and self._stands_apart(end - 1):
            end -= 1
        above = self.lines[end - 1].strip()
        if end - 1 > at and re.fullmatch(r"\W*(?:my |now |and )*orders\W*", above, re.IGNORECASE):
            return end - 1
        # A list that the press itself introduces is part of it.
        return signed if _runs_on(above) or (end - 1 == at and not above.partition(":")[2].strip()) else end

    def _stands_apart(self, at: int) -> bool:
        line = self.lines[at]
        if not line.strip() or command_in(line, self.around.games):
            return True
        reading = self.around.read(line)
        return reading.changes_anything and not (reading.problems or reading.story or _PERSONAL.search(line))

    def _doubt_of(self, block: Command, *, has_marker: bool, is_ended: bool) -> ReceiptProblem | None:
        if block.name == "dispute":
            return None
        doubt = doubts.doubt_of_readers(block, self.around.players)
        if not (doubt or has_marker) and block.text:
            reading = self.around.read(block.text)
            doubt = doubts.doubt_of_unended(block, reading, holds_commands=self._commands_in(block))
        if not doubt and block.name == "anonymous press":
            doubt = doubts.doubt_of_anonymity(block, self.around.player, is_ended=is_ended)
        return doubt

    def _note_orders_in(self, dispute: Command) -> None:
        if self._orders_in([dispute.text]) or self._commands_in(dispute):
            self.may_have_lost_orders = True
            self.parts.notes.append("All that followed “dispute” went to the moderator, and none of it is an order.")

    def _commands_in(self, block: Command) -> bool:
        return any(command_in(line, self.around.games) for line in block.text.split("\n"))

    def _refuse_unbegun(self, earliest: int, marker: int) -> int:
        """Press whose first line was not understood: its promises are no orders. Returns the line after it."""
        headings = (at for at in range(earliest, marker) if nearly_press_to(self.lines[at], self.around.players))
        start = next(headings, earliest)
        if text := "\n".join(self.lines[start:marker]).strip():
            self.parts.problems.append(doubts.unbegun(text))
        self.taken = [(at, command) for at, command in self.taken if at < start]
        self.kept[start : marker + 1] = [""] * (marker + 1 - start)
        return marker + 1

    def _refuse_misspelt(self, block: Command, at: int) -> int:
        """Its promises and complaints are no orders either. Returns the line after it."""
        following = range(at + 1, len(self.lines))
        end = next(
            (later for later in following if is_end(self.lines[later]) or self._block_at(later)), len(self.lines)
        )
        if end < len(self.lines) and is_end(self.lines[end]):
            end += 1
        elif block.name != "dispute":
            end = self._likely_end(at, end)
        self.parts.problems.append(doubts.misspelt(block, "\n".join(self.lines[at:end]).strip()))
        self.kept[at:end] = [""] * (end - at)
        return end

    def _refuse_rest(self, at: int) -> None:
        why = f"A letter can hold {MOST_COMMANDS} commands, so nothing from this line on was read."
        self.parts.problems.append(ReceiptProblem(self.lines[at][:200], why, "Send the rest in another letter.", ""))
        del self.kept[at:]

    def _orders_in(self, lines: list[str]) -> bool:
        return any(map(str.strip, lines)) and self.around.read("\n".join(lines)).looks_like_orders


def _is_unmistakable(command: Command) -> bool:
    """A newcomer wraps it in courtesies, and it does nothing until it is confirmed."""
    return bool(command.game) and (command.name == "observe" or command.argument.lower().startswith("as "))


def _runs_on(line: str) -> bool:
    line = line.rstrip()
    return line.endswith((",", ":", ";", "—")) or (len(line) >= WRAPPED_LENGTH and line[-1].isalnum())

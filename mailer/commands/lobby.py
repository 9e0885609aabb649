"""The commands that need no seat. Their answers hold nothing of any game but what it takes to join one."""

import re
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from difflib import get_close_matches

from msgspec import Struct
from sqlalchemy import Connection

from events.passages import Passage, bullets, prose, terms
from events.refusal import Refusal
from events.store import Listing, Stream, list_games
from events.tables import letters
from events.tables import petitions as petitions_table
from events.wording import listed
from mailer.commands.grammar import Command
from projections import tables
from projections.game import Game
from projections.progress import Phase
from referee import admissions, outbox, petitions, seats
from referee.outbox import LetterKind
from referee.petitions import Standing, Terms, Wish
from resolvers.names import check_name

# So that no loop can start, and no forger can have us flood a third party.
MOST_LETTERS_TO_A_STRANGER = 10  # a day
MOST_LETTERS_TO_ALL_STRANGERS = 300
MOST_BEFORE_UNASKED_ANSWERS_STOP = 100  # so that spam cannot use up the letters that joining takes

HELP = (
    ("games", "Lists the games that can be joined or observed."),
    ("join GAME as NAME", "Asks for a seat. Add “in PLACE” to choose where you start."),
    ("observe GAME", "Asks for each turn's public post. “unsubscribe” stops it."),
)
_SEAT = re.compile(
    r"(?:as )?(?P<player>.+?)(?:,? (?:starting |start )?(?:in|at|from) (?P<start>.+?))?(?:,? with (?P<choices>.+=.+))?",
    re.IGNORECASE,
)


class Visit(Struct, frozen=True):
    connection: Connection
    address: str
    now: datetime

    def letters_today(self, *, to_anyone: bool = False) -> int:
        unasked = letters.c.kind.in_([LetterKind.RESPONSE, LetterKind.REQUEST])
        recent = (letters.c.player == "", unasked, letters.c.owed_at > self.now - timedelta(days=1))
        return outbox.count(self.connection, *recent, *([] if to_anyone else [letters.c.recipient == self.address]))

    @property
    def may_be_written_to(self) -> bool:
        under_all = self.letters_today(to_anyone=True) < MOST_LETTERS_TO_ALL_STRANGERS
        return under_all and self.letters_today() < MOST_LETTERS_TO_A_STRANGER

    @property
    def may_be_answered_unasked(self) -> bool:
        return not self.letters_today() and self.letters_today(to_anyone=True) < MOST_BEFORE_UNASKED_ANSWERS_STOP

    def ask(self, listing: Listing, wish: Wish, wanted: Terms) -> None:
        if not self.may_be_written_to:
            raise Refusal("There have been too many requests today. Please try again tomorrow.")
        admissions.ask(self.connection, listing.id, listing.name, wish, self.address, wanted, self.now)


def _help(visit: Visit, command: Command) -> list[Passage]:
    return [terms("Commands, each on a line of its own", *HELP)]


def _games(visit: Visit, command: Command) -> list[Passage]:
    found = [line for listing in list_games(visit.connection) for line in _advertise(_load(visit, listing))]
    return [bullets("Games", *found) if found else prose("Games", "None is open to newcomers just now.")]


def _advertise(game: Game) -> Iterator[str]:
    name, settings = game.created.name, game.rules.settings
    doors = {wish: admissions.door_of(game, wish) for wish in (Wish.JOIN, Wish.OBSERVE)}
    ways = [
        f"“{wish} {name}{' as NAME' if wish == Wish.JOIN else ''}”{' (by approval)' if door == 'approved' else ''}"
        for wish, door in doors.items()
        if door != "closed"
    ]
    if ways:
        stage = "forming" if game.progress.phase == Phase.FORMING else "under way"
        pace = f", deadlines {settings.schedule} ({settings.timezone})" if settings.schedule else ""
        vacant = game.attendance.vacant if doors[Wish.JOIN] != "closed" else ()
        seats_going = f" Vacant: {listed(vacant)}." if vacant else ""
        yield f"{name}: {game.created.rules}, {stage}{pace}. Write {listed(ways, 'or')}.{seats_going}"


def _join(visit: Visit, command: Command) -> list[Passage]:
    seat = _SEAT.fullmatch(command.argument)
    if seat is None:
        raise Refusal(f"Say which game, and who you will be: “join {command.game or 'GAME'} as NAME”.")
    listing, game = _open_game(visit, command, Wish.JOIN)
    check_name(seat["player"], (), game.rules.map)
    choices = dict(re.findall(r"([\w-]+) ?= ?([^,;]+?)(?= and [\w-]+ ?=|[,;]|$)", seat["choices"] or ""))
    visit.ask(listing, Wish.JOIN, Terms(seat["player"], seat["start"] and game.rules.map.find(seat["start"]), choices))
    return []


def _observe(visit: Visit, command: Command) -> list[Passage]:
    listing, _ = _open_game(visit, command, Wish.OBSERVE)
    visit.ask(listing, Wish.OBSERVE, Terms())
    return []


def _unsubscribe(visit: Visit, command: Command) -> list[Passage]:
    """It needs no proof: a forger gains nothing, and the observer is told."""
    names = {g.id: g.name for g in list_games(visit.connection) if command.game.lower() in ("", g.name.lower())}
    own = (petitions_table.c.address == visit.address, petitions_table.c.game_id.in_(names))
    subscriptions = petitions.observers(visit.connection, *own)
    if not subscriptions:
        raise Refusal("This address observes no such game. A player who wants to leave writes “resign”.")
    for subscription in subscriptions:
        petitions.mark(visit.connection, subscription, Standing.CLOSED)
    return [prose("", f"You will get no more posts of {listed(names[s.game_id] for s in subscriptions)}.")]


def _open_game(visit: Visit, command: Command, wish: Wish) -> tuple[Listing, Game]:
    """A closed game gets the answer of one that does not exist."""
    seats.read_address(visit.address)
    listings = {listing.name.lower(): listing for listing in list_games(visit.connection)}
    unknown = f"That names no game that you can {wish}."
    for name in get_close_matches(command.game.lower(), listings, cutoff=0.8):  # The closest first.
        game = _load(visit, listings[name])
        if admissions.door_of(game, wish) == "closed":
            continue
        if name != command.game.lower():
            raise Refusal(f"{unknown} Did you mean “{listings[name].name}”?")
        return listings[name], game
    raise Refusal(f"{unknown} Write “games” for a list.")


def _load(visit: Visit, listing: Listing) -> Game:
    return tables.load(Stream(visit.connection, listing))


COMMANDS: dict[str, Callable[[Visit, Command], list[Passage]]] = {
    "help": _help,
    "games": _games,
    "join": _join,
    "observe": _observe,
    "unsubscribe": _unsubscribe,
}

"""Commands that change something, and so count only once their sender is proved."""

import re
from collections.abc import Callable
from datetime import datetime, time

from events.passages import Passage
from events.refusal import Refusal
from events.tables import seats as seats_table
from mailer.commands.calls import Call
from mailer.commands.disputes import dispute
from mailer.commands.lobby import Visit
from mailer.commands.press import send_press
from referee import inbox, seats, votes
from referee.clock import deadlines
from referee.clock.spans import DAY, read_time
from referee.clock.zones import read_zone
from referee.petitions import Terms, Wish
from referee.times import local_time

_STRETCH = re.compile(r"(?:(?:from )?(?P<start>.+?) )??(?:(?:until|till|to|through|for|-|–) )(?P<end>.+)|(?P<bare>.+)")
_DAY_OF_MONTH = re.compile(r"(?:the )?(\d\d?)(?:st|nd|rd|th)?(?= |$)")


def _absence(call: Call) -> list[Passage]:
    sitting, words = call.sitting, call.command.argument.lower()
    if words in ("off", "cancel", "over"):
        deadlines.end_absence(sitting, call.player)
        return call.says("You are no longer away. A deadline that was moved for you stays where it is.")
    stretch = _STRETCH.fullmatch(words)
    if stretch is None or (words.startswith("from") and not stretch["start"]):
        raise Refusal("Say until when, as in “absence until 5 January” or “absence for 3 days”.")
    if call.player not in sitting.game.active:
        raise Refusal("You are not in play, so no deadline waits for you.")
    zone = deadlines.zone_of(sitting, call.player)
    asked = inbox.get(sitting.connection, call.message_id).received_at  # It may be read only after the deadline.
    morning = datetime.combine(asked.astimezone(zone).date(), time(), zone)
    first_day = _with_month(stretch["start"], stretch["end"]) if stretch["start"] else None
    start = read_time(first_day, morning, morning, zone, spans_from=asked) if first_day else asked
    start, night = max(start, asked), datetime.combine(morning.date() + DAY, time(23, 59), zone)
    end = read_time(stretch["end"] or stretch["bare"], start, night, zone, spans_from=start)
    deadlines.declare_absence(sitting, call.player, start, end)
    too_late = sitting.game.clock_runs and (sitting.game.attendance.deadline or asked) < asked
    return call.says(
        f"No deadline will fall from {local_time(start, zone)} until {local_time(end, zone)}.",
        "This turn's deadline had passed already, and is not moved." if too_late else "",
    )


def _with_month(first_day: str, last_day: str) -> str:
    """“From 10 to 15 January” names the month once."""
    first, last = _DAY_OF_MONTH.fullmatch(first_day), _DAY_OF_MONTH.match(last_day)
    if first and last and int(first[1]) <= int(last[1]):
        return first[1] + last_day[last.end() :]
    return first_day


def _timezone(call: Call) -> list[Passage]:
    if not call.command.argument:
        raise Refusal("Say which, as in “timezone Europe/Paris”.")
    zone = read_zone(call.command.argument)
    seats.amend(call.sitting.connection, seats_table.c.id == call.seat.id, zone=zone.key)
    return call.says(f"Your letters now give times for {zone.key}, where it is {local_time(call.sitting.now, zone)}.")


def _address(call: Call) -> list[Passage]:
    new = seats.read_address(call.command.argument)
    if new == call.seat.address:
        raise Refusal("That is your address already.")
    return _petition(call, Wish.LEAVE_ADDRESS, new)


def _petition(call: Call, wish: Wish, new_address: str = "") -> list[Passage]:
    sitting, address = call.sitting, call.seat.address
    if address is None:
        raise Refusal("It has to be confirmed by mail, and this seat has no address. Ask the moderator.")
    terms = Terms(call.player, old_address=address, new_address=new_address)
    Visit(sitting.connection, address, sitting.now).ask(sitting.stream.listing, wish, terms)
    return []


def _draw(call: Call) -> list[Passage]:
    in_favour = call.command.name == "draw"
    votes.vote_on_draw(call.sitting, call.player, call.cause, in_favour=in_favour)
    return call.says(
        f"Your vote {'for' if in_favour else 'against'} a draw is counted. It is secret, and for this turn only."
    )


COMMANDS: dict[str, Callable[[Call], list[Passage]]] = {
    "absence": _absence,
    "timezone": _timezone,
    "address": _address,
    "resign": lambda call: _petition(call, Wish.RESIGN),
    "press": send_press,
    "anonymous press": send_press,
    "dispute": dispute,
}
# These belong to one turn, as orders do, and are held with them if they are late.
VOTES: dict[str, Callable[[Call], list[Passage]]] = {"draw": _draw, "no draw": _draw}

"""What must hold once the faults are over. Each check yields a sentence for every breach."""

from collections import Counter, defaultdict

from events.refusal import Refusal
from events.tables import messages
from events.turns import GameEnded, OrdersSubmitted, TurnClosed, TurnResolved
from projections.game import Game
from projections.timeline import in_force
from referee import inbox, outbox, seats
from referee.audit.verification import verify
from referee.inbox import Handling
from referee.outbox import Delivery, LetterKind


def every_accepted_letter_is_in_the_record_once(rig):
    with rig.referee.database.reading() as connection:
        stored = inbox.find(connection, messages.c.status != Handling.DUPLICATE)
    copies = Counter(message.header_id for message in stored)
    for message_id in {letter.message_id for letter in rig.courier.accepted}:
        if copies[message_id] != 1:
            yield f"The letter {message_id} was accepted, and read {copies[message_id]} times."

    counted, ended = Counter(), set()
    for inspection in _games(rig):
        counted.update(e.cause for e in inspection.stream.entries() if isinstance(e.event, OrdersSubmitted))
        if inspection.stream.next_of(GameEnded, after=0):
            ended.add(inspection.game_id)
    for message in stored:
        times = counted[inbox.cause_of(message.id)]
        came_too_late = message.status == Handling.IGNORED and message.game_id in ended
        if times != (message.status == Handling.APPLIED):
            yield f"Message {message.id} is {message.status}, and its orders are in the record {times} times."
        if message.status not in (Handling.APPLIED, Handling.ANSWERED, Handling.HELD) and not came_too_late:
            yield f"Message {message.id} is {message.status}. {message.remark}"


def every_turn_was_resolved_once(rig):
    """A rollback begins a new attempt at a turn. Each may be closed and then resolved, and nothing else."""
    for inspection in _games(rig):
        record, attempts = inspection.stream.entries(), defaultdict(list)
        for entry in record:
            if isinstance(entry.event, TurnClosed | TurnResolved):
                attempts[entry.turn, entry.attempt].append(entry.event.type_name)
        for (turn, _), steps in attempts.items():
            if steps not in (["TurnClosed"], ["TurnClosed", "TurnResolved"]):
                yield f"{inspection.name}: one attempt at turn {turn} has {', '.join(steps)}."
        resolved = [entry.turn for entry in in_force(record) if isinstance(entry.event, TurnResolved)]
        if resolved != list(range(inspection.game.created.first_turn, inspection.game.turn)):
            yield f"{inspection.name} is at turn {inspection.game.turn}, after resolving {resolved}."


def every_report_arrived(rig):
    """Who is due a report is worked out from the record, since the outbox might have forgotten someone."""
    with rig.referee.database.reading() as connection:
        owed = {letter.id: letter for letter in outbox.find(connection)}
    arrived = {(arrival.letter_id, arrival.recipient) for arrival in rig.mailboxes.arrivals}
    for letter in owed.values():
        if letter.status != Delivery.CANCELLED and (letter.id, letter.recipient) not in arrived:
            yield f"The {letter.kind} {letter.id} never arrived. It {letter.fate()}."

    told = {(owed[id_].kind, owed[id_].since, address) for id_, address in arrived if id_ in owed}
    for inspection in _games(rig):
        for resolution, player in _turns_played(inspection):
            address = seats.get(inspection.connection, inspection.game_id, player).address
            for kind in (LetterKind.REPORT, LetterKind.POST):
                if (kind, resolution.version, address) not in told:
                    yield f"{inspection.name}: {player} has no {kind} of turn {resolution.turn}."


def every_repeat_bears_the_same_message_id(rig):
    """Any letter is known again by its id; a report or a post also by its subject and the token for its reply."""
    with rig.referee.database.reading() as connection:
        kinds = {letter.id: letter.kind for letter in outbox.find(connection)}
    message_ids = defaultdict(set)
    for arrival in rig.mailboxes.arrivals:
        message_ids[arrival.letter_id].add(arrival.message_id)
        if arrival.letter_id not in kinds:
            yield f"{arrival.message_id} arrived, and the outbox knows nothing of it."
        elif kinds[arrival.letter_id] in (LetterKind.REPORT, LetterKind.POST):
            message_ids[f"“{arrival.subject}” for {arrival.reply_to}"].add(arrival.message_id)
    for letter, borne in message_ids.items():
        if len(borne) > 1:
            yield f"The letter {letter} came under {len(borne)} Message-IDs."


def every_game_verifies(rig):
    for inspection in _games(rig):
        try:
            verify(inspection.stream)
        except Refusal as refusal:
            yield f"{inspection.name}: {refusal}"


def no_process_met_a_fault_of_its_own(rig):
    """An outage is a warning. An error in the log is something that Turnpost did not foresee."""
    for process in rig.processes:
        yield from process.deaths
        for line in process.log.read_text().splitlines():
            if any(sign in line for sign in (" ERROR ", "Traceback", "fault of its own")):
                yield f"{process.name}: {line}"


PROMISES = (
    every_accepted_letter_is_in_the_record_once,
    every_turn_was_resolved_once,
    every_report_arrived,
    every_repeat_bears_the_same_message_id,
    every_game_verifies,
    no_process_met_a_fault_of_its_own,
)


def _games(rig):
    for listing in rig.referee.games():
        with rig.referee.inspecting(listing) as inspection:
            yield inspection


def _turns_played(inspection):
    """Each resolution in force, with each who was in play before it."""
    game = Game(inspection.game.created)
    for entry in in_force(inspection.stream.entries()):
        if isinstance(entry.event, TurnResolved):
            yield from ((entry, player) for player in game.board.players)
        game.apply(entry)

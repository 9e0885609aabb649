"""Letters that speak for no seat: a stranger's, an observer's, and a reply that confirms a request."""

import re
from collections.abc import Sequence

from msgspec.structs import replace
from sqlalchemy import Connection

from events.passages import Passage, prose, terms
from events.refusal import Refusal, Unreachable
from events.store import GameId, find_game
from events.tables import letters, messages
from events.tables import petitions as petitions_table
from events.tables import seats as seats_table
from mailer.commands import lobby
from mailer.commands.calls import not_done
from mailer.commands.grammar import Command, command_in, dispute_in, press_in
from mailer.commands.parting import Surroundings, suggestion, take_apart
from mailer.incoming.confirmation import after_confirmation
from mailer.incoming.decoding import Mail
from mailer.incoming.senders import tokens_in
from referee import admissions, inbox, outbox, petitions, seats
from referee.inbox import Handling
from referee.memos import Memo
from referee.outbox import LetterKind, Reader
from referee.petitions import Petition, Standing, Wish
from referee.sitting import REFEREE, Referee

_NO_SEAT = "It answers none of our letters, and its sender has no seat, or several."


def petition_answered(connection: Connection, mail: Mail) -> Petition | None:
    """That of the letter which it answers. The token shows that the right mailbox has it, whatever From says."""
    for token in tokens_in(mail)[:1]:
        for petition in petitions.find(connection, petitions_table.c.id == token.seat):
            return petition if token.is_for(petition) else None
    return None


def with_subject(mail: Mail, answered: Sequence[str] = ()) -> str:
    """The typed text, under the subject if that is a command, as it may be in a letter that answers nothing."""
    typed = mail.typed(answered)
    is_heading = _begins_a_block(mail.subject) and not any(map(_begins_a_block, typed.split("\n")))
    is_command = not mail.references and (is_heading or command_in(mail.subject, None))
    return f"{mail.subject}\n\n{typed}".strip() if is_command else typed


def _begins_a_block(line: str) -> bool:
    return bool(press_in(line, (), ()) or dispute_in(line, opens_letter=True))


def commands_of(mail: Mail) -> list[Command]:
    return take_apart(with_subject(mail), Surroundings()).commands


def _suggestions_for(mail: Mail) -> list[str]:
    """For misspelt commands that anyone can give, in the subject or the text."""
    texts = (mail.subject, mail.typed())
    found = (pair for text in texts for pair in take_apart(text, Surroundings()).suggestions)
    return [suggestion(line, meant) for line, meant in dict.fromkeys(found) if meant.name in lobby.COMMANDS]


def settle(referee: Referee, message_id: str, mail: Mail, petition: Petition) -> bool:
    """Deal with a reply that confirms a request, or stops a subscription. False if it is neither."""
    if petition.wish == Wish.OBSERVE and re.search(r"\bunsubscribe\b", f"{mail.subject} {mail.typed()[:200]}", re.I):
        with referee.database.reading() as connection:
            game = find_game(connection, GameId(petition.game_id)).name
        stop = Command("unsubscribe", "unsubscribe", game=game)
        receive(referee, message_id, replace(mail, sender=petition.address, bulk=False), [stop])
        return True
    if after_confirmation(mail.typed()) is None:
        return _ask_again(referee, message_id, mail, petition)
    try:
        _confirm(referee, message_id, mail, petition.id, "")
    except Unreachable:
        raise
    except Refusal as refusal:  # All that it had begun is undone, and the petitioner is told why.
        _confirm(referee, message_id, mail, petition.id, str(refusal))
    return True


def _ask_again(referee: Referee, message_id: str, mail: Mail, petition: Petition) -> bool:
    """“Sounds good!” is no confirmation, and its writer would wait in vain. Only once, so that no loop can start."""
    from_a_seat = petition.wish in (Wish.RESIGN, Wish.LEAVE_ADDRESS)  # Its reply may hold orders.
    if petition.standing != Standing.UNCONFIRMED or from_a_seat or commands_of(mail):
        return False
    with referee.sitting(GameId(petition.game_id), REFEREE) as sitting:
        remark = f"It answers request {petition.id}, and does not confirm it."
        is_first = outbox.count(sitting.connection, letters.c.petition_id == petition.id) == 1
        if _claim(sitting.connection, message_id, mail, Handling.ANSWERED, remark) and is_first:
            admissions.ask_again(sitting, petition)
    return True


def _confirm(referee: Referee, message_id: str, mail: Mail, petition_id: str, refusal: str) -> None:
    with referee.database.reading() as connection:
        game = GameId(petitions.get(connection, petition_id).game_id)
    with referee.sitting(game, REFEREE) as sitting:
        petition = petitions.get(sitting.connection, petition_id)
        remark = f"It confirms request {petition.id}."
        if not _claim(sitting.connection, message_id, mail, Handling.ANSWERED, remark):
            return
        if petition.standing == Standing.UNCONFIRMED and refusal:
            admissions.turn_down(sitting, petition, refusal)
        elif petition.standing == Standing.UNCONFIRMED:
            admissions.confirm(sitting, petition)


def receive(referee: Referee, message_id: str, mail: Mail, commands: list[Command]) -> None:
    """A letter with no command is answered once a day at most: it may be spam, with a forged sender."""
    known = [command for command in dict.fromkeys(commands) if command.name in lobby.COMMANDS]
    suggestions = [] if known else _suggestions_for(mail)
    with referee.database.writing() as connection:
        status, remark = (Handling.ANSWERED, "") if known else (Handling.STRANGER, _NO_SEAT)
        if not _claim(connection, message_id, mail, status, remark):
            return
        visit = lobby.Visit(connection, mail.sender, referee.clock())
        is_awaited = known or suggestions or visit.may_be_answered_unasked
        welcome = _can_be_answered(mail) and visit.may_be_written_to and is_awaited
        # Whoever has had too many letters can still unsubscribe.
        wanted = [command for command in known if welcome or command.name == "unsubscribe"]
        passages = [passage for command in wanted for passage in _run(visit, command)]
        if known and not welcome:
            inbox.amend(connection, message_id, status=Handling.IGNORED, remark="Its sender has had enough answers.")
        elif welcome and (passages or not known):
            memo = _answer(known[0], passages) if known else _unplaced(visit, suggestions)
            outbox.owe_memo(connection, LetterKind.RESPONSE, memo, Reader(recipient=mail.sender), visit.now, message_id)


def _run(visit: lobby.Visit, command: Command) -> list[Passage]:
    try:
        return lobby.COMMANDS[command.name](visit, command)
    except Unreachable:
        raise
    except Refusal as refusal:
        return [not_done(command, refusal)]


def _answer(first: Command, passages: list[Passage]) -> Memo:
    return Memo(f"About “{first.words[:40]}”", "", tuple(passages))


def _unplaced(visit: lobby.Visit, suggestions: list[str]) -> Memo:
    if seats.find(visit.connection, seats_table.c.address == visit.address):
        why = (
            "This address has several seats. Reply to a letter of the game, or name the game and player in the subject."
        )
    else:
        why = "This address has no seat. If you are a player, reply to one of our letters, from its own address."
    passages = (prose("", *suggestions, why), terms("Anyone can write", *lobby.HELP))
    return Memo("Your letter was not acted on", "Nothing in it has counted as an order.", passages, "doubt")


def _can_be_answered(mail: Mail) -> bool:
    try:
        return seats.read_address(mail.sender) == mail.sender and not mail.bulk
    except Refusal:
        return False


def _claim(connection: Connection, message_id: str, mail: Mail, status: Handling, remark: str) -> bool:
    """False if another process has dealt with it meanwhile."""
    unread = messages.c.status == Handling.UNREAD
    return inbox.amend(
        connection, message_id, unread, status=status, remark=remark, sender=mail.sender, header_id=mail.message_id
    )

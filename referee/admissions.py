"""A petition's course: asked for, confirmed by a reply, approved if the game wants that, and granted."""

from datetime import datetime

from sqlalchemy import Connection

from events.chain import as_json
from events.passages import prose
from events.refusal import Refusal
from events.tables import petitions as petitions_table
from events.tables import seats as seats_table
from projections.game import Game
from projections.progress import Phase
from referee import founding, outbox, petitions, seats, succession, votes
from referee.memos import Memo
from referee.outbox import About, LetterKind, Reader
from referee.petitions import TIME_TO_CONFIRM, Petition, Standing, Terms, Wish
from referee.sitting import Sitting
from resolvers.settings import Door

_ASKING = {
    Wish.JOIN: "to join {game} as {terms.player}",
    Wish.OBSERVE: "to be sent the public post of {game}",
    Wish.RESIGN: "to give up the seat of {terms.player} in {game}, for good",
    Wish.LEAVE_ADDRESS: "to have the letters of {terms.player} in {game} go to {terms.new_address}",
    Wish.TAKE_ADDRESS: "to have the letters of {terms.player} in {game} come to this address",
}


def door_of(game: Game, wish: Wish) -> Door:
    settings, phase = game.rules.settings, game.progress.phase
    doors: dict[Wish, Door] = {
        Wish.JOIN: settings.joining if phase == Phase.FORMING else settings.latecomers,
        Wish.OBSERVE: settings.observers,
    }
    return "closed" if phase == Phase.OVER else doors.get(wish, "open")


def ask(connection: Connection, game_id: str, name: str, wish: Wish, address: str, terms: Terms, now: datetime) -> None:
    """Write to the address, which has to confirm. The letter says nothing that the asker did not."""
    petition = petitions.add(connection, game_id, wish, address, terms, now)
    how = f"reply to this letter with the one word “confirm”, within {TIME_TO_CONFIRM.days} days"
    memo = Memo(
        "Please confirm",
        f"A letter has asked {_ASKING[wish].format(game=name, terms=terms)}.",
        (prose("", f"If that is what you want, {how}. If it is not, do nothing."),),
        "doubt",
    )
    about = About(game_id, LetterKind.REQUEST, attempt=petition.id, stored_memo=as_json(memo))
    outbox.owe(connection, about, [_reader(petition)], now)


def ask_again(sitting: Sitting, petition: Petition) -> None:
    wish = _ASKING[petition.wish].format(game=sitting.name, terms=petition.terms)
    lead = f"Nothing has been done. If you want {wish}, reply to this letter with “confirm” as its first word."
    _tell(sitting, petition, "Not yet confirmed", lead)


def confirm(sitting: Sitting, petition: Petition) -> None:
    """A refusal is worded for the petitioner."""
    door = door_of(sitting.game, petition.wish)
    if sitting.now > petition.made_at + TIME_TO_CONFIRM:
        raise Refusal(f"It was asked for more than {TIME_TO_CONFIRM.days} days ago. Please ask again.")
    if door == "closed":
        raise Refusal(f"{sitting.name} is no longer open to that.")
    if door == "open":
        grant(sitting, petition)
        return
    petitions.mark(sitting.connection, petition, Standing.WAITING)
    _tell(sitting, petition, "Confirmed", "The moderator has to approve your request. You will be told the answer.")
    memo = Memo("A request waits for you", petition.sentence(), (prose("", deciding(petition)),), "doubt")
    sitting.owe(LetterKind.ALERT, Reader(petition_id=petition.id), memo=memo)


def deciding(petition: Petition) -> str:
    return f"Run `turnpost player approve {petition.id}`, or `turnpost player decline {petition.id}`."


def grant(sitting: Sitting, petition: Petition) -> None:
    terms = petition.terms
    if terms.old_address and seats.get(sitting.connection, sitting.game_id, terms.player).address != terms.old_address:
        raise Refusal("The seat's address has changed since that was asked for.")
    match petition.wish:
        case Wish.JOIN:
            _admit(sitting, petition.address, terms)
        case Wish.OBSERVE:
            _subscribe(sitting, petition)
        case Wish.RESIGN:
            succession.vacate(sitting, terms.player)
            if not votes.end_if_drawn(sitting):
                sitting.alert(f"{terms.player} has resigned", "The seat is vacant.", prose("", sitting.replacing()))
        case Wish.LEAVE_ADDRESS:
            ask(
                sitting.connection,
                sitting.game_id,
                sitting.name,
                Wish.TAKE_ADDRESS,
                terms.new_address,
                terms,
                sitting.now,
            )
            _tell(sitting, petition, "One step is left", "Now answer the letter that has gone to the new address.")
        case Wish.TAKE_ADDRESS:
            moved = Memo("Your address is changed", founding.set_address(sitting, terms.player, petition.address))
            sitting.owe(LetterKind.RESPONSE, Reader(recipient=terms.old_address), terms.player, memo=moved)
    petitions.mark(sitting.connection, petition, Standing.GRANTED)


def turn_down(sitting: Sitting, petition: Petition, why: str) -> None:
    petitions.mark(sitting.connection, petition, Standing.CLOSED)
    _tell(sitting, petition, "That could not be done", why)


def _admit(sitting: Sitting, address: str, terms: Terms) -> None:
    game = sitting.game
    seated = {s.player.casefold(): s for s in seats.find(sitting.connection, seats_table.c.game_id == sitting.game_id)}
    seat = seated.get(terms.player.casefold())
    own = next((held for held in seated.values() if held.address == address), None)
    if own and (own != seat or game.board.in_play(own.player)):
        raise Refusal(f"You have a seat in {sitting.name} already, as {own.player}.")
    if seat and seat.player in game.attendance.vacant:
        succession.replace(sitting, seat.player, address)
    elif seat and not own:
        raise Refusal(f"The name {seat.player} is taken. Ask to join under another.")
    else:
        done = founding.add_player(sitting, terms.player, address, terms.start, terms.choices)
        if game.progress.phase == Phase.FORMING:
            lead = f"{done} You will be sent the map, and how to write orders, when the game starts."
            sitting.owe(
                LetterKind.RESPONSE, terms.player, memo=Memo(f"{terms.player}, you have a seat", lead, (), "good")
            )
    founding.start_if_full(sitting)


def _subscribe(sitting: Sitting, petition: Petition) -> None:
    same = (petitions_table.c.game_id == sitting.game_id, petitions_table.c.address == petition.address)
    for earlier in petitions.observers(sitting.connection, *same):
        petitions.mark(sitting.connection, earlier, Standing.CLOSED)
    lead = "You will be sent the post of each turn. To stop, reply to any with the word “unsubscribe”."
    _tell(sitting, petition, "You are an observer", lead)


def _tell(sitting: Sitting, petition: Petition, heading: str, lead: str) -> None:
    sitting.owe(LetterKind.RESPONSE, _reader(petition), memo=Memo(heading, lead))


def _reader(petition: Petition) -> Reader:
    return Reader("", petition.address, petition.id)

"""What the players settle among themselves: that a turn is ready, and that a game is drawn."""

from events.attendance import DrawProposed, DrawVoted, Readiness, ReadinessDeclared
from events.base import private, public
from events.refusal import Refusal
from events.wording import listed
from projections.progress import Phase
from referee.sitting import Sitting
from referee.turns import end_game


def declare_readiness(sitting: Sitting, player: str, word: Readiness, cause: str) -> None:
    _require_a_say(sitting, player)
    sitting.record(private(player, ReadinessDeclared(player, word), cause=cause))


def vote_on_draw(sitting: Sitting, player: str, cause: str, *, in_favour: bool) -> None:
    """Votes are secret, and lapse with the turn. All hear that there is a vote, but not who began it."""
    _require_a_say(sitting, player)
    is_first = in_favour and not any(sitting.game.attendance.draw_votes.values())
    sitting.record(private(player, DrawVoted(player, in_favour), cause=cause))
    if not end_if_drawn(sitting) and is_first and not _proposed_already(sitting):
        sitting.notify(since=sitting.record(public(DrawProposed())))


def end_if_drawn(sitting: Sitting) -> bool:
    """Ends the game if all in play have voted for that, and says whether they have."""
    game = sitting.game
    voters = game.active if game.progress.phase == Phase.OPEN else []
    if is_drawn := bool(voters) and all(game.attendance.draw_votes.get(voter) for voter in voters):
        end_game(sitting, f"{listed(voters)} agreed to a draw.")
    return is_drawn


def _proposed_already(sitting: Sitting) -> bool:
    proposals = sitting.stream.all_of(DrawProposed, from_turn=sitting.game.turn)
    return any(entry.attempt == sitting.game.progress.attempt for entry in proposals)


def _require_a_say(sitting: Sitting, player: str) -> None:
    if sitting.game.progress.phase != Phase.OPEN:
        raise Refusal("No turn is open.")
    if player not in sitting.game.active:
        raise Refusal("Only those who are in play have a say in that.")

"""Proves a record: its chain, its dice, its turns and its projections. The first difference is raised as `Damaged`."""

import re
from collections.abc import Sequence
from itertools import takewhile, zip_longest

from msgspec import Struct, field

from events.base import Fact
from events.chain import Damaged, Entry
from events.outcomes import DiceRolled
from events.refusal import Refusal
from events.store import Stream
from events.turns import GameEnded, TurnOpened, TurnPublished, TurnResolved
from projections import tables
from projections.changes import changes_between
from projections.game import Game, unfolding
from projections.progress import Phase
from projections.timeline import in_force, set_aside
from referee import vault
from referee.outcome import answers_of, work_out
from resolvers.answers import Waiting
from resolvers.dice import Dice, commitment_to, roll_of
from resolvers.position import write_holdings
from resolvers.registry import rulebook_type

SHORTEST_HASH = 16


class Proof(Struct):
    events: int
    newest_hash: str
    rolls: int = 0
    resolved_again: list[int] = field(default_factory=list)  # turns, those set aside too
    other_versions: list[tuple[int, int]] = field(default_factory=list)  # turn, and the rules' version that resolved it


def verify(stream: Stream) -> Proof:
    rulebook_type(stream.listing.rules)
    record = stream.entries()
    proof = Proof(len(record), record[-1].hash)
    games = unfolding(record)
    game = next(games)
    for entry in record[1:]:
        if isinstance(entry.event, TurnResolved):
            outcomes = takewhile(lambda later: not isinstance(later.event, TurnPublished), record[entry.version :])
            _verify_turn(stream, game, entry.event, list(outcomes), proof)
        elif isinstance(entry.event, GameEnded):
            _verify_hidden_secrets(entry.event, record[: entry.version])
        game = next(games)
    if game.progress.opening and game.progress.phase != Phase.OVER:
        vault.secret_behind(stream, game.progress.opening.commitment)
        vault.secret_behind(stream, game.progress.opening.hidden_commitment)
    _verify_projections(stream, game)
    return proof


def find_hash(stream: Stream, posted: str) -> tuple[Entry, bool]:
    """The event that a hash from an old post belongs to, and whether a rollback has since set it aside."""
    wanted = "".join(posted.lower().split())
    if not re.fullmatch(f"[0-9a-f]{{{SHORTEST_HASH},64}}", wanted):
        raise Refusal(f"{posted[:80]!r} is not a hash. Give at least the first {SHORTEST_HASH} of its 64 characters.")
    record = stream.entries()
    for entry in record:
        if entry.hash.startswith(wanted):
            return entry, entry.version in set_aside(record)
    raise Damaged(
        f"The history of {stream.listing.name} does not contain that hash. If it was printed as the hash of the "
        "whole record in one of this game's posts, the history has been rewritten."
    )


def _verify_turn(stream: Stream, game: Game, resolved: TurnResolved, outcomes: Sequence[Entry], proof: Proof) -> None:
    opening = game.progress.opening
    if opening is None or commitment_to(resolved.secret) != opening.commitment:
        raise Damaged(f"Turn {game.turn} was resolved with a dice secret other than the one committed to.")
    hidden = vault.secret_behind(stream, opening.hidden_commitment)
    for entry in outcomes:
        if isinstance(roll := entry.event, DiceRolled):
            proof.rolls += 1
            if roll.value != (true := roll_of(hidden if roll.hidden else resolved.secret, roll.label, roll.sides)):
                raise Damaged(
                    f"Event {entry.version} (turn {game.turn}) says: {roll.sentence()} The secret gives {true}."
                )
    if resolved.rules_version != game.rules.version:
        proof.other_versions.append((game.turn, resolved.rules_version))
        return
    try:
        facts, _ = work_out(game, Dice(resolved.secret, hidden), answers_of(game))
    except Waiting as waiting:
        raise Damaged(f"Turn {game.turn} was resolved with no answer to: {waiting}.") from None
    for entry, fact in zip_longest(outcomes, facts):
        if entry is None or fact != Fact(entry.event, entry.audience, entry.rule, entry.cause):
            recorded = f"event {entry.version} says: {entry.event.sentence()}" if entry else "the record has no more."
            afresh = fact.event.sentence() if fact else "nothing more."
            raise Damaged(f"Turn {game.turn} differs when resolved again: {recorded} The rules give: {afresh}")
    proof.resolved_again.append(game.turn)


def _verify_hidden_secrets(ended: GameEnded, earlier: Sequence[Entry]) -> None:
    committed = {e.turn: e.event.hidden_commitment for e in in_force(earlier) if isinstance(e.event, TurnOpened)}
    for turn, secret in ended.hidden_secrets.items():
        if commitment_to(secret) != committed.get(turn):
            raise Damaged(f"The second secret shown for turn {turn} is not the one committed to.")


def _verify_projections(stream: Stream, folded: Game) -> None:
    remedy = f"The record is sound; mend them with `turnpost rebuild {stream.listing.name}`."
    projected = tables.load_projected(stream)
    if projected is None:
        raise Damaged(f"The projections are missing or out of date. {remedy}")
    if (projected.board, projected.progress) == (folded.board, folded.progress):
        return
    holdings = (write_holdings(game.board, folded.rules.map) for game in (projected, folded))
    first = next((change.sentence() for change in changes_between(*holdings)), "the state of the turn")
    raise Damaged(f"The projections differ from the record (projected → recorded) in {first}. {remedy}")

"""What a player writes from the table: a request to retreat (T19), or the result (T18)."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec import convert

from events.questions import Answer, Question
from events.refusal import Refusal
from events.wording import listed
from resolvers.reports.topics import mentions
from resolvers.stored import as_stored
from resolvers.tabletop.battle.tallying import tolls_in
from resolvers.tabletop.battle.terms import GARRISON, Aids, Lineup, Terms, Toll
from resolvers.tabletop.charter import Charter
from resolvers.tabletop.roster import CHARACTERISTICS, Profile

_ASKS_TO_RETREAT = re.compile(
    r"\bretreat roll\b|\broll (?:\w+ ){0,3}?retreat\b|\b(?:try|tries|trying|attempts?|wants?|like) to retreat\b"
    r"|\b(?:can|may) (?:i|we) retreat\b|^\W*(?:(?:battle )?\d+\W+)?(?:(?:i|we) )?retreat\W*(?:please\W*)?$",
    re.IGNORECASE | re.MULTILINE,
)
_NO_REQUEST = re.compile(r"n['’]t\b|\b(?:no|not|never|if|failed|passed|made)\b", re.IGNORECASE)


def read_report(
    charter: Charter, question: Question, writer: str | None, words: str, winner: int | None
) -> Answer | None:
    aids = convert(question.aids, Aids)
    sentences = re.split(r"[.!\n]", words)
    if winner is None and any(_ASKS_TO_RETREAT.search(s) and not _NO_REQUEST.search(s) for s in sentences):
        return _request_to_retreat(question, aids, writer, words)
    if aids.retreated is not None and winner == aids.retreated:
        raise Refusal(f"{question.sides[winner].name} retreated, and so cannot have won (T19).")
    tolls = tolls_in(words, charter, question, writer)
    if winner is None and tolls == [Toll(), Toll()]:
        return None
    return _answer(question, winner if aids.retreated is None else 1 - aids.retreated, tolls)


def merged(question: Question, one: Answer, other: Answer) -> Answer | None:
    """Each may give what the other leaves out, but where both speak they must agree."""
    if "tolls" not in one.data or "tolls" not in other.data:
        return one if one == other else None
    pairs = zip(*(convert(answer.data["tolls"], list[Toll]) for answer in (one, other)), strict=True)
    tolls = [toll for first, second in pairs if (toll := _as_one(first, second))]
    return _answer(question, one.winner, tolls) if len(tolls) == len(question.sides) else None


def _request_to_retreat(question: Question, aids: Aids, writer: str | None, words: str) -> Answer:
    side = question.side_of(writer or next((player for player in question.parties if mentions(words, player)), None))
    if side is None:
        raise Refusal("Say whose army it is, as in “retreat roll for NAME”.")
    if aids.retreated is not None:
        raise Refusal(f"{question.sides[aids.retreated].name} has retreated already. Report the casualties.")
    if not convert(question.terms, Terms).sides[side].players:
        raise Refusal("A garrison does not retreat, so it fights on (T19).")
    if not aids.refuges[side]:
        raise Refusal("No neighbouring space is unowned or friendly, and free of enemies, so the army fights on (T19).")
    text = f"{question.sides[side].name} tries to retreat, and the roll follows in a fresh sheet"
    return Answer(text, data={"retreating": side}, binding=True)


def _answer(question: Question, winner: int | None, tolls: Sequence[Toll]) -> Answer:
    lineups = convert(question.terms, Terms).sides
    names = [f"the {GARRISON}" if side.role == GARRISON else side.name for side in question.sides]
    said = [] if winner is None else [f"{names[winner]} won"]
    said += (part for side in zip(names, lineups, tolls, strict=True) for part in _told(*side))
    # A garrison is whole again for each battle, so its losses need not be given.
    uncounted = [
        name for name, side, toll in zip(names, lineups, tolls, strict=True) if side.players and not toll.is_counted
    ]
    lacks = "who won" if winner is None else f"the casualties of {listed(uncounted)}" if uncounted else ""
    return Answer("; ".join(said), winner, {"tolls": [as_stored(toll) for toll in tolls]}, lacks)


def _told(name: str, lineup: Lineup, toll: Toll) -> Iterator[str]:
    def whose(player: str) -> str:
        return f" of {player}" if player and len(lineup.players) > 1 else ""

    rank_and_file = (row for row in lineup.rows if row.key in toll.fallen and not row.troop.number)
    if lost := listed(row.in_words(toll.fallen[row.key]) + whose(row.player) for row in rank_and_file):
        yield f"{name} lost {lost}"
    elif toll.is_counted and not toll.fallen:
        yield f"{name} lost nobody"
    for row in (row for row in lineup.rows if row.troop.number):
        deeds = [f"used {listed(toll.spent[row.key].amounts())}"] if row.key in toll.spent else []
        deeds += ["fell"] if row.key in toll.fallen else ["fled"] if row.key in toll.fled else []
        yield from [f"{row.player or f'the {GARRISON}'}'s {row.troop.name} {', and '.join(deeds)}"] if deeds else ()
    yield from (f"{player} spent {listed(own.amounts())} as a player" for player, own in sorted(toll.fortune.items()))
    yield from [f"{name} would withdraw to {toll.refuge}"] if toll.refuge else ()


def _as_one(one: Toll, other: Toll) -> Toll | None:
    spent, fortune = _pooled(one.spent, other.spent), _pooled(one.fortune, other.fortune)
    counts = [toll for toll in (one, other) if toll.is_counted]
    fallen, fled = counts[0].fallen if counts else one.fallen | other.fallen, sorted({*one.fled, *other.fled})
    agrees = all(t.fallen == fallen if t.is_counted else t.fallen.items() <= fallen.items() for t in (one, other))
    if spent is None or fortune is None or not agrees:
        return None
    return Toll(
        bool(counts), fallen, [key for key in fled if key not in fallen], spent, fortune, one.refuge or other.refuge
    )


def _pooled(one: Mapping[str, Profile], other: Mapping[str, Profile]) -> dict[str, Profile] | None:
    pooled = {}
    for key in sorted({*one, *other}):
        figures = [{side.get(key, Profile())[name] for side in (one, other)} - {0} for name in CHARACTERISTICS]
        if any(len(given) > 1 for given in figures):
            return None
        pooled[key] = Profile(*(max(given, default=0) for given in figures))
    return pooled

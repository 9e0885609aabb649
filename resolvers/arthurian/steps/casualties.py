"""Who falls in a battle of knights (A25 and A26)."""

from collections.abc import Iterator

from events.base import Fact
from events.wording import counted
from resolvers.arthurian.forces import Force
from resolvers.arthurian.settings import KNIGHT
from resolvers.arthurian.year import Year, destroy


def price_of_victory(winner: Force, loser: Force) -> int:
    """Half as many as the loser had, but the winner keeps at least one."""
    return min(loser.heads // 2, max(winner.heads - 1, 0))


def toll(winner: Force, loser: Force) -> str:
    """What `defeat` will cost each side, for the post."""
    price = price_of_victory(winner, loser)
    lost = f"The winners lost {counted(price, KNIGHT) if price else 'nobody'}"
    fallen = loser.heads - loser.landed
    if loser.landed:
        fled = f"lost {fallen}, and {loser.landed} more ran" if fallen else "ran"
        return f"{lost}; the losers {fled} for their galleys."
    return f"{lost}, and the losers {fallen}." if fallen else f"{lost}."


def defeat(year: Year, label: str, winner: Force, loser: Force) -> Iterator[Fact]:
    yield from share_losses(year, label, winner, price_of_victory(winner, loser))
    for party in loser.knights:
        party.tell(f"they were beaten in {party.place}", "A25")
        if party.seas:
            year.routed.append((label, party))
        else:
            yield from destroy(party, party.count, "beaten in battle", "A25")


def share_losses(year: Year, label: str, force: Force, losses: int) -> Iterator[Fact]:
    if not losses:
        return
    contingents, heads = force.contingents(), force.heads
    shares = {king: losses * count // heads for king, count in contingents.items()}
    while rest := losses - sum(shares.values()):
        largest = max(contingents.values())
        tied = [king for king, count in contingents.items() if count == largest]
        king = year.dice.choose(f"{label}, odd losses among {len(tied)} of {largest} with {force.leader}", tied, "A25")
        shares[king] += min(rest, contingents.pop(king) - shares[king])
    for party in force.knights:
        fallen = min(party.count, shares[party.king])
        shares[party.king] -= fallen
        yield from destroy(party, fallen, "fell in battle", "A25")

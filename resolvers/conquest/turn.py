"""A turn, step by step."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from events.base import EVERYONE, Fact, order_cause, public
from events.holdings import UnitsMoved
from events.wording import listed
from resolvers.answers import Answers
from resolvers.conquest.battles import settle, winner_of
from resolvers.conquest.campaign import Globe, HomeSet, RestSet, armies_of, strength_of
from resolvers.conquest.fixtures import Fixtures, play_matches
from resolvers.conquest.holdings import destroy, eliminate, hand_over, raise_army, send_back, set_strength
from resolvers.conquest.legality import Judge
from resolvers.conquest.matches import March, Match, Party
from resolvers.conquest.orders import Move, Relinquish, Stay
from resolvers.conquest.settings import ARMY, ConquestSettings
from resolvers.conquest.sheets import Steward
from resolvers.conquest.world import World
from resolvers.dice import Dice
from resolvers.orders import Given, Order


class Turn:
    def __init__(self, world: World, settings: ConquestSettings, board: Globe, dice: Dice, answers: Answers) -> None:
        self.world, self.settings, self.board, self.dice, self.answers = world, settings, board, dice, answers
        self.before = board.copy()
        self.judge = Judge(world, settings, self.before)
        self.actions: list[Given[Any]] = []
        self.victories: list[Party] = []

    def resolve(self, orders: Mapping[str, Sequence[Order]]) -> Iterator[Fact]:
        yield from self._take_actions(orders)
        yield from self._relinquish()
        marches = [March(given, self.judge.route(given.player, given.order)) for given in self._given(Move)]
        steward = Steward(self.world, self.settings, self.before, self._defences(marches))
        fixtures = play_matches(steward, marches, self.board.owners, self.answers)
        yield from self._march(marches, fixtures)
        for match, answer in fixtures.results:
            winner, how = winner_of(match, answer, steward.handicap(match), self.dice)
            sheet = (f"{name}: {value}." for name, value in steward.particulars(match).items())
            yield from settle(self.board, match, winner, (*sheet, how))
            yield from _fates(match, winner)
            self.victories += [winner] if winner.target else []
        yield from self._topple_homes()
        yield from self._bring_partners_back()
        yield from self._raise_armies(fixtures)
        yield from self._reward_staying(fixtures)

    def _given(self, kind: type[Order]) -> list[Given[Any]]:
        return [given for given in self.actions if isinstance(given.order, kind)]

    def _take_actions(self, orders: Mapping[str, Sequence[Order]]) -> Iterator[Fact]:
        for player in sorted(orders):
            verdicts = self.judge.verdicts(player, orders[player])
            for number, (order, verdict) in enumerate(zip(orders[player], verdicts, strict=True), 1):
                if verdict.fault:
                    yield Given(player, number, order).failed(verdict.fault, verdict.rule)
                else:
                    self.actions.append(Given(player, number, order))

    def _relinquish(self) -> Iterator[Fact]:
        for given in self._given(Relinquish):
            order, place = given.order, self.world.find(given.order.place)
            taker = order.army_to or given.player
            camp = self.world.find(order.army_in) if order.army_in else self.board.own.homes[taker]
            yield from self._give_up(place, "C10")
            yield raise_army(taker, camp, "C10")
            yield given.carried_out(f"{place} is given up, and {taker} has a new army in {camp}", "C10")

    def _give_up(self, place: str, rule: str) -> Iterator[Fact]:
        yield from destroy(self.board, self.board.owners[place], place, "disbanded when it was relinquished", rule)
        yield from hand_over(self.board, place, None, "relinquishing", rule)

    def _defences(self, marches: Sequence[March]) -> dict[str, int]:
        left = {march.origin for march in marches}
        return {place: strength_of(self.before, place) - (place in left) for place in self.world.places}

    def _march(self, marches: Sequence[March], fixtures: Fixtures) -> Iterator[Fact]:
        for march in marches:
            moved = UnitsMoved(march.player, ARMY, 1, march.origin, march.target, "marched")
            yield Fact(moved, EVERYONE, "C8", order_cause(march.player, march.given.number))
        attacking = [march for match, _ in fixtures.results for party in match.parties for march in party.marches]
        for march in (march for march in marches if march not in attacking):
            yield march.given.carried_out(f"the army marched to {march.target}", "C8")
        for place in fixtures.given_up:
            # An army that had only just entered it now fights for it, like any other that enters unowned land.
            entering = sum(march.target == place and march.player == self.board.owners[place] for march in marches)
            standing = self.board.count(self.board.owners[place], ARMY, place) - entering
            yield from destroy(
                self.board, self.board.owners[place], place, "disbanded when it was relinquished", "C11", standing
            )
            yield from hand_over(self.board, place, None, "relinquishing", "C11")

    def _topple_homes(self) -> Iterator[Fact]:
        """C21. Each player takes one territory at most, so those who lose their homes form chains and rings."""
        homes, owners = self.board.own.homes, self.board.owners
        takers = {player: owners[homes[player]] for player in self.board.players if owners[homes[player]] != player}
        heirs = {player: _last_in_chain(player, takers) for player in takers}
        new_homes = {takers[player]: homes[player] for player, heir in heirs.items() if heir is None}
        for player, place in sorted(new_homes.items()):
            yield public(HomeSet(player, place), "C21")
        for player, heir in heirs.items():
            if heir:
                yield from eliminate(self.board, player, heir)

    def _bring_partners_back(self) -> Iterator[Fact]:
        for party in self.victories:
            for march in party.marches:
                if march.player != party.keeper and self.board.in_play(march.player):
                    yield send_back(march.player, 1, march.target, self._refuge(march.player, march.origin), "C14")

    def _raise_armies(self, fixtures: Fixtures) -> Iterator[Fact]:
        board = self.board
        for place, camp in fixtures.given_up.items():
            if board.in_play(player := self.before.owners[place]):
                yield raise_army(player, self._refuge(player, camp), "C11")
        for party in self.victories:
            if party.target and self.world[party.target].capital_of and board.in_play(party.keeper):
                yield raise_army(party.keeper, board.own.homes[party.keeper], "C20")
        for player in board.players:
            if not armies_of(board, player):
                yield raise_army(player, board.own.homes[player], "C22")
                if wait := self.settings.respawn_wait:
                    yield public(RestSet(player, board.turn + 1 + wait), "C22")

    def _refuge(self, player: str, wanted: str | None) -> str:
        return wanted if wanted and self.board.owners.get(wanted) == player else self.board.own.homes[player]

    def _reward_staying(self, fixtures: Fixtures) -> Iterator[Fact]:
        attacked = {place for match, _ in fixtures.results for place in match.stakes}
        for given in self._given(Stay):
            if not self.board.in_play(given.player):
                yield given.failed("your home fell, and you are out", "C21")
                continue
            if given.player in (self.before.owners[place] for place in fixtures.given_up):
                yield given.carried_out("you relinquished a territory, which forfeits the bonus", "C11", in_part=True)
                continue
            places = [place for place in self.board.places_of(given.player) if place not in attacked]
            for place in places:
                yield from set_strength(
                    self.board, place, self.board.own.base.get(place, 0) + 1, "its owner stayed", "C9"
                )
            gain = f"{listed(places)} gained 1 in base strength" if places else "no territory of yours went unattacked"
            yield given.carried_out(gain, "C9", in_part=not places)


def _fates(match: Match, winner: Party) -> Iterator[Fact]:
    for party in match.parties:
        for march in party.marches:
            alone = march.given.order.partner is not None and len(party.marches) == 1
            apart = f"{march.given.order.partner} did not order the same, so you went alone; " if alone else ""
            if party is winner:
                how = "won the match" if len(match.parties) > 1 else "met nobody"
                yield march.given.carried_out(
                    f"{apart}the army {how}, and {party.keeper} took {march.target}", "C8", in_part=alone
                )
            else:
                yield march.given.failed(f"{apart}{listed(winner.players)} won the match, and the army is lost", "C17")


def _last_in_chain(player: str, takers: Mapping[str, str]) -> str | None:
    """Who took the home of whoever took this player's, and so on. None if that leads round in a ring."""
    heir = takers[player]
    while heir in takers and heir != player:
        heir = takers[heir]
    return None if heir == player else heir

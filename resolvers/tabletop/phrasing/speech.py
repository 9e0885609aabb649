"""Which armies and which models a clause speaks of, once the orders before it are allowed for."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise, takewhile

from events.wording import plural
from resolvers.orders import Order
from resolvers.reader.antecedents import with_antecedent
from resolvers.reader.clauses import Clause
from resolvers.reader.english import ALL, BOTH, HALF, REST
from resolvers.reader.idioms import all_but_those_named
from resolvers.reader.phrasing import Context, Unclear, either
from resolvers.reader.vocabulary import BUY, GIVE, WANT, Role
from resolvers.tabletop.armies import Army, Troop
from resolvers.tabletop.campaign import Marches
from resolvers.tabletop.charter import Charter
from resolvers.tabletop.orders import Detach
from resolvers.tabletop.phrasing.vocabulary import ARMY, CAPTAIN, CAVALRY, HERO, INFANTRY, TROOPS, UPGRADE, WOUNDED
from resolvers.tabletop.roster import Unit
from resolvers.tabletop.sequence import forecast

_CLASSES = {
    CAPTAIN: ("captain", "hero"),
    HERO: ("hero", "captain"),
    CAVALRY: ("cavalry",),
    INFANTRY: ("infantry",),
    TROOPS: ("infantry", "cavalry"),
}


class Speech:
    def __init__(self, charter: Charter, clause: Clause, context: Context) -> None:
        self.charter, self.roster, self.context = charter, charter.roster, context
        self.player = context.situation.player
        self.view: Marches = context.situation.view
        if context.focus.antecedent:
            clause = with_antecedent(clause, context, [army.name for army in self.armies])
        self.clause = clause
        named = [phrase.goods for phrase in clause.phrases if phrase.goods and phrase.head.role is Role.UNIT]
        self.goods = named[0] if named and clause.goods.pronoun else clause.goods  # "buy them a Boss"
        self.upgrades = tuple(quality for quality in clause.qualities if quality != WOUNDED)
        is_for_an_army = bool(clause.armies_after(Role.FOR, Role.ON)) and not clause.destination
        is_for_an_army &= not isinstance(next(reversed(context.before), None), Detach)  # or it is more of the transfer
        implied = clause.implied & {BUY, WANT, GIVE, UPGRADE} if is_for_an_army else clause.implied
        self.acts = clause.acts or implied or context.heading.acts

    def with_earlier(self, orders: Sequence[Order]) -> list[Order]:
        """These, after the orders of earlier messages that they leave standing."""
        topics = {order.topic() for order in orders}
        return [*(order for order in self.context.earlier if order.topic() not in topics), *orders]

    @cached_property
    def armies(self) -> list[Army]:
        orders = self.with_earlier(self.context.before)
        return forecast(self.charter, self.view, self.player, orders, march=False).board.own.armies_of(self.player)

    @property
    def names_models(self) -> bool:
        return self.goods.kind not in ("", ARMY)

    def says(self, beginnings: tuple[str, ...]) -> bool:
        """Whether one of its verbs, or else of its heading's, begins in one of these ways."""
        verbs = self.clause.verbs or self.clause.lent_verbs or self.context.heading.verbs
        return any(verb.text.casefold().startswith(beginnings) for verb in verbs)

    def named(self, *prepositions: Role | None) -> list[str]:
        heading = self.context.heading
        return self.clause.armies_after(*prepositions) or heading.armies_after() or [*filter(None, [heading.new_name])]

    def subjects(self, fits: Callable[[Army], bool] = lambda _: True) -> list[str]:
        """The armies that are to act. One that is not named is taken only if no other could be meant."""
        if Role.EXCEPT in self.clause.marks and self.clause.armies:
            return all_but_those_named(self.clause, (army.name for army in self.armies if fits(army)))
        if named := self.named():
            return named
        clause, focus = self.clause, self.context.focus
        place = clause.origin or self.goods.place or (clause.at if self.goods.kind else None)
        place = place or (clause.source if clause.destination else None) or self.context.heading.at
        goes_on = focus.near or (self.goods.pronoun and not clause.destination) or clause.first_word in ("they", "then")
        if focus.army and not (place or self.goods.kind == ARMY) and (goes_on or self.goods.pronoun):
            return [focus.army]
        armies = [
            army.name for army in self.armies if fits(army) and (not place or army.place == self.context.name(place))
        ]
        if armies and self.goods.amount in (ALL, BOTH) and not self.names_models:
            return armies
        if len(armies) == 1:
            self.context.guesses.append(f"took the army to be {armies[0]}")
            return armies
        if armies:
            raise Unclear("It does not say which army.", f"Name it: {either(armies)}.")
        raise Unclear("You have no army that this could mean.", "Your report lists your armies, and what is in them.")

    def subject(self, fits: Callable[[Army], bool] = lambda _: True) -> str:
        first, *others = self.subjects(fits)
        if others:
            raise Unclear("It names more than one army.", "Write one order for each.")
        return first

    def fits(self, troop: Troop) -> bool:
        kind = self.goods.kind
        return kind in (troop.unit, troop.name) or self.roster[troop.unit].kind in _CLASSES.get(kind, ())

    def has_them(self, army: Army) -> bool:
        return any(map(self.fits, army.troops))

    def models_in(self, name: str) -> tuple[str, list[Troop]]:
        """What the order is to call the models that are meant, and those of them that the army has."""
        troops = [troop for army in self.armies if army.name == name for troop in army.troops if self.fits(troop)]
        if self.goods.kind not in _CLASSES:
            return self.goods.kind, troops
        names = sorted({troop.name for troop in troops})
        return self._the_only(names, f"{name} has no such models."), troops

    def unit(self) -> Unit:
        """That which is to be recruited."""
        own = self.roster.of(self.view.own.realms[self.player].faction)
        if self.goods.kind not in _CLASSES:
            return self.roster.units.get(self.goods.kind) or self.roster[self.goods.kind.rpartition(" ")[0]]
        kinds = _CLASSES[self.goods.kind]
        names = [unit.name for unit in own if unit.kind in (kinds if self.goods.kind == TROOPS else kinds[:1])]
        return self.roster[self._the_only(names, "Your faction has no such unit.")]

    def count(self, models: str, all_of_them: int | None = None) -> int:
        goods = self.goods
        if goods.count is not None:
            return goods.count
        if all_of_them and goods.amount == HALF and all_of_them % 2 == 0:
            return all_of_them // 2
        if all_of_them is not None and (goods.amount in (ALL, BOTH, REST) or (self.are_definite and not goods.amount)):
            return all_of_them - goods.spare if goods.plural or goods.amount or all_of_them < 2 else 1
        is_one = goods.single or (goods.noun is not None and goods.noun.text.endswith("ss"))  # "a Boss"
        if not goods.amount and is_one and goods.kind not in (CAVALRY, INFANTRY):
            return 1
        raise Unclear(f"It does not say how many {plural(models)}.", "Give a number.")

    def query_strange_army(self) -> None:
        """Models that are "for the Lions" must not go to some other army for want of one of that name."""
        phrases = self.clause.phrases
        for at, phrase in enumerate(phrases):
            words = [later.head for later in phrases[at + (phrase.head.role is Role.THE) :]]
            name = " ".join(word.text for word in takewhile(lambda word: word.role is Role.UNKNOWN, words))
            if phrase.led_by in (Role.FOR, Role.TO, Role.FROM) and name.istitle():
                fix = f"Name one of yours, or form it with “as {name}”."
                raise Unclear(f"You have no army called “{name}”.", fix, firm=True)

    @property
    def are_definite(self) -> bool:
        """Whether the models exist already, as those of "the lancers" and "Iron Host's lancers" do."""
        phrases = [phrase for phrase in self.clause.phrases if phrase.head.role is not Role.POSSESSIVE]
        follow_it = any(
            one in self.clause.armies and other.goods and not other.led_by for one, other in pairwise(phrases)
        )
        are_the_subject = self.goods.plural and phrases[0].goods is self.goods and bool(self.clause.verbs)
        return (
            self.goods.definite
            or (follow_it and Role.POSSESSIVE in self.clause.marks)
            or ((follow_it or are_the_subject) and not self.goods.counted)
        )

    def _the_only(self, names: Sequence[str], if_none: str) -> str:
        word = self.goods.noun.text if self.goods.noun else ""
        if len(names) != 1:
            raise Unclear(f"“{word}” could mean {either(names)}." if names else if_none, "Name the unit.")
        self.context.guesses.append(f"read “{word}” as {names[0]}")
        return names[0]

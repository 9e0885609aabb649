"""Which armies a clause speaks of: the player's own, and an enemy's."""

from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile
from typing import TYPE_CHECKING, cast

from resolvers.civilizations.orders import ArmyOrder, Merge, Raise, Rename, Split
from resolvers.civilizations.state import CASTLE, CITY, Army
from resolvers.civilizations.survey import Survey
from resolvers.civilizations.turn import rehearse
from resolvers.civilizations.vocabulary import ARMY, CHASE, SOLDIER, common_words
from resolvers.names import army_name, fresh_army_name
from resolvers.orders import Order
from resolvers.reader.antecedents import with_antecedent
from resolvers.reader.clauses import Clause
from resolvers.reader.english import ALL, BOTH
from resolvers.reader.idioms import all_but_those_named, goes_home
from resolvers.reader.lexicon import key_of
from resolvers.reader.phrases import Phrase
from resolvers.reader.phrasing import Context, Unclear, either
from resolvers.reader.reading import Situation
from resolvers.reader.vocabulary import REINFORCE, Role

if TYPE_CHECKING:  # it imports this module
    from resolvers.civilizations.rulebook import Civilizations

_HARMLESS_ENDINGS = frozenset({"army", "guard", "host", "force", "column", "foot", "horse", "riders"})


def army_names(situation: Situation) -> Iterator[str]:
    """An enemy's army that is called Raise, or To Rome, must not change what this player's orders say."""
    known = common_words().known
    places = {word for land in situation.rules.map.regions for name in land.spellings for word in key_of(name)}
    # So that an order to an army that is gone is refused, and not given to another.
    yield from (f"{ordinal} Army" for ordinal in ("First", "Second", "Third", "Fourth", "Fifth"))
    for player, name in situation.view.own.armies:
        *first, last = key_of(name)
        is_strange = last not in known and last not in places and not last.isdigit()
        if player == situation.player or is_strange or (first and last in _HARMLESS_ENDINGS):
            yield name


class Speech:
    """A clause, with the board as the player's orders so far would leave it."""

    def __init__(self, clause: Clause, context: Context) -> None:
        self.clause, self.context, self.player = clause, context, context.situation.player
        self.now = cast("Civilizations", context.situation.rules).survey(context.situation.view)
        if context.focus.antecedent:
            self.clause = with_antecedent(clause, context, self.own_names)

    @cached_property
    def so_far(self) -> list[Order]:
        replaced = {order.topic() for order in self.context.before}
        return [*(order for order in self.context.earlier if order.topic() not in replaced), *self.context.before]

    @cached_property
    def planned(self) -> Survey:
        return rehearse(self.now, self.player, self.so_far)[1]

    @cached_property
    def own_names(self) -> set[str]:
        """With those that the player's orders give, even orders that will fail."""
        return {army.name for army in self.now.armies(self.player)} | {*filter(None, map(army_left_by, self.so_far))}

    def guess(self, words: str) -> None:
        self.context.guesses.append(words)

    def fresh_name(self) -> str:
        name = fresh_army_name(self.own_names)
        self.guess(f"called the new army {name}")
        return name

    def owner_of(self, army: Phrase) -> str:
        """The player in "Attila's First Army" or in "the First Army of Attila", if one is named so."""
        named = self.clause.player
        if named is None or named.head.role is not Role.PLAYER:
            return ""
        between = [p.head.role for p in self.clause.phrases if named.end <= p.start < army.start]
        follows = named.led_by is Role.OF and 0 <= named.start - army.end <= 1
        return named.head.value if follows or between == [Role.POSSESSIVE] else ""

    def is_own(self, army: Phrase) -> bool:
        name = army.head.value
        is_foreign = name not in self.own_names and any(name == other for _, other in self.now.world.armies)
        return not (self.owner_of(army) or is_foreign)

    def named(self, *prepositions: Role | None) -> list[str]:
        """The player's own armies that the clause names, after any of these prepositions if some are given."""
        own = filter(self.is_own, self.clause.armies)
        return [army.head.value for army in own if not prepositions or army.led_by in prepositions]

    def foreign(self) -> Army | None:
        """Another player's army that the clause names."""
        for phrase in self.clause.armies:
            if not self.is_own(phrase):
                owner, name = self.owner_of(phrase), phrase.head.value
                found = [a for a in self.now.armies(owner or None) if a.name == name and a.player != self.player]
                return only(found, f"{owner} has no army called {name}.")
        return None

    def is_of_an_enemy(self) -> bool:
        """Whether another player's army is its subject, and none of the player's own is named."""
        first = self.clause.phrases[0]
        is_the_object = CHASE in self.clause.acts or "by" in self.clause.wording  # "…is to be attacked by my army"
        return (
            first in self.clause.armies
            and bool(self.clause.verbs)
            and not (first.led_by or self.named() or is_the_object)
        )

    def query_strange_army(self) -> None:
        """Soldiers who are "for the Lions" must not go to some other army for want of one of that name."""
        if name := next(_strange_names(self.clause), ""):
            fix = f"Name one of yours, or form it with “as {army_name(name)}”."
            raise Unclear(f"You have no army called “{name}”.", fix, firm=True)

    def home_if_named(self) -> str:
        """These rules have no capitals, so "home" is clear only to a ruler with one city."""
        is_sent = self.named() or self.clause.goods.kind or self.context.heading.armies
        if not (is_sent and goes_home(self.clause, self.context)):
            return ""
        cities = self.now.held_by(self.player, CITY)
        if len(cities) != 1:
            raise Unclear("It does not say which city.", f"Name it: {either(cities) or 'you hold none'}.")
        return cities[0]

    def says(self, *beginnings: str) -> bool:
        """Whether one of its verbs begins in one of these ways."""
        return any(verb.text.casefold().startswith(beginnings) for verb in self.clause.verbs)

    def last_army(self) -> str:
        """What "it" or "them" would mean: the army of this message's latest order."""
        return army_left_by(self.context.before[-1]) if self.context.before else ""

    def subjects(self) -> list[str]:
        """The armies that are to act: by name, by a heading, by where they stand, or because there is no other."""
        clause, goods, heading = self.clause, self.clause.goods, self.context.heading
        if Role.EXCEPT in clause.marks and clause.armies:
            return all_but_those_named(clause, (army.name for army in self.planned.armies(self.player)))
        helps = (
            REINFORCE in clause.acts and clause.at and clause.armies and clause.armies[0].end <= clause.verbs[0].start
        )
        helped = self.named()[1:] if helps else []  # "A to reinforce B at Rome"
        if named := [name for name in self.named() if name not in helped] or heading.armies_after():
            return named
        source = clause.origin or goods.place or (clause.source if clause.destination else None)
        names_soldiers = clause.has_goods and goods.kind not in (CITY, CASTLE)
        goes_on = self.context.focus.near and clause.joints & {Role.AND, Role.THEN, Role.COMMA} and not names_soldiers
        remark = self.context.focus.remark
        spoken_of = [
            name
            for name in remark.armies_after(None, Role.IN, Role.FOR)
            if name in self.own_names and not remark.player
        ]
        if not source and (goods.pronoun or (self.context.focus.near and not remark.unknown)) and spoken_of:
            return spoken_of
        if not source and (goods.pronoun or goes_on) and self.last_army():
            return [self.last_army()]
        if not source and goods.pronoun and self.context.focus.antecedent in self.own_names:
            self.guess(f"took the army to be {self.context.focus.antecedent}")
            return [self.context.focus.antecedent]
        place = self.context.name(source) if source else ""
        armies = self.planned.armies_in(place, self.player) if place else self.planned.armies(self.player)
        names = [army.name for army in armies]
        if not names:
            raise Unclear(f"You have no army{f' in {place}' if place else ''}.", "Raise soldiers first.")
        if len(names) > 1 and not (goods.amount in (ALL, BOTH) and goods.kind in ("", ARMY, SOLDIER)):
            raise Unclear("It does not say which army.", f"Name it: {either(names)}.")
        self.guess(f"took that to mean {either(names).replace(' or ', ' and ')}")
        return names


def _strange_names(clause: Clause) -> Iterator[str]:
    """Unknown words where an army's name would stand. With no capital, only a plural passes for one."""
    for at, phrase in enumerate(clause.phrases):
        if phrase.led_by in (Role.FOR, Role.TO, Role.FROM):
            has_article = phrase.head.role is Role.THE
            following = (later.head for later in clause.phrases[at + has_article :])
            name = " ".join(word.text for word in takewhile(lambda word: word.role is Role.UNKNOWN, following))
            if (name.istitle() and (has_article or phrase.led_by is Role.FOR)) or (has_article and name.endswith("s")):
                yield name


def army_left_by(order: Order) -> str:
    match order:
        case Split(into=name) | Merge(into=name) | Rename(name=name) | Raise(army=name) | ArmyOrder(army=name):
            return name
    return ""


def only(armies: list[Army], if_none: str) -> Army:
    if not armies:
        raise Unclear(if_none, "The post lists every army.")
    if len(armies) > 1:
        raise Unclear(f"That could mean {either(map(str, armies))}.", "Give its owner and its name.")
    return armies[0]

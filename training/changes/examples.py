"""Labelled messages as lessons: one for the message by itself, and one beside each standing order."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from mailer.incoming.quotes import without_quotes
from resolvers.orders import Order
from resolvers.reader import Situation, read_orders
from resolvers.reader.changes import alterations
from resolvers.reader.changes.fates import Fate, fates_of
from resolvers.reader.changes.likeness import Features, Likeness, View
from resolvers.reader.changes.slots import Slotted
from resolvers.reader.parser import Parser
from resolvers.reader.stories import take_stories
from resolvers.reader.text import visible
from tests.reader.corpus import LOOKALIKES, cases_in, situation_of
from training.drills import drills

Event = tuple[str, Sequence[bool]]  # an alteration, and the words that could make it


class Example(Struct, frozen=True):
    words: Features
    view: View
    events: list[Event]


def examples_in(cases: Iterable[dict]) -> Iterator[Example]:
    for case in cases:
        text, situation = without_quotes(case["text"]), situation_of(case, reviewed=False)
        labeller = Parser(situation, "\n".join(case["orders"]))  # which knows the names of any new armies
        meant = [found[0] for line in case["orders"] if (found := labeller.forms.read(line))]
        yield from examples_of(text, situation, meant, asks=case["asks"])


def drilled() -> Iterator[Example]:
    """The replies that tests try, each labelled with the rules' reading."""
    tried = [(drill.text, drill.situation) for drill in drills(lambda situation: bool(situation.standing))]
    tried += [(without_quotes(case["text"]), situation_of(case, reviewed=False)) for case in cases_in(LOOKALIKES)]
    for text, situation in tried:
        reading = read_orders(text, situation)
        yield from examples_of(text, situation, [read.order for read in reading.orders], asks=bool(reading.problems))


def examples_of(text: str, situation: Situation, meant: Sequence[Order], *, asks: bool) -> list[Example]:
    prose = take_stories(visible(text)).rest
    parser = Parser(situation, prose)
    likeness = Likeness(parser.passages(prose), parser, read_orders(text, situation))
    fates, added = fates_of(likeness.standing, meant, parser)
    words = [word.features for word in likeness.transcript.words]
    alone = [(alterations.ADDED, _anchors(new, added, likeness)) for new in added]
    alone += [(alterations.QUERIED, [True] * len(words))] * asks
    events = [alone, *(_events(fate, likeness) for fate in fates)]
    return [Example(words, *each) for each in zip(likeness.views(), events, strict=True)]


def _anchors(new: Slotted, added: Sequence[Slotted], likeness: Likeness) -> list[bool]:
    """The words that could head a new order. Were they another's too, one word would do for both."""
    own = new.things.difference(*(other.things for other in added if other is not new))
    for things in (own, new.things):
        if any(able := [bool(things & mention.things) for mention in likeness.mentions]):
            return able
    return [True] * len(able)


def _events(fate: Fate, likeness: Likeness) -> list[Event]:
    tokens = [mention.token for mention in likeness.mentions]
    anywhere = [True] * len(tokens)
    if fate.is_kept:
        return []
    if fate.after is None:
        return [(alterations.TOUCHED, anywhere), (alterations.CANCELLED, anywhere)]
    fillings = alterations.fillings_of(fate) or []
    ways = [next(alterations.ways_to(wanted, tokens, fate.before), None) for wanted in fillings]
    reworded = [(alterations.REWORDED, anywhere)] * (not ways or None in ways)
    return [(alterations.TOUCHED, anywhere), *filter(None, ways), *reworded]

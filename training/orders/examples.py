"""The kept messages, each with the orders that its words give, whether or not the rules allow them."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from mailer.incoming.quotes import without_quotes
from resolvers.reader import Situation, read_orders
from resolvers.reader.opinion.outlines import Answers, Outline, outline_of
from resolvers.reader.opinion.transcript import Transcript, transcribed
from resolvers.reader.parser import Parser
from resolvers.reader.stories import take_stories
from resolvers.reader.text import visible
from tests.reader.corpus import situation_of
from training.drills import drills

_REFUSED = re.compile(r"“(.+)” cannot be done")


class Example(Struct, frozen=True):
    transcript: Transcript
    answers: Answers
    outlines: list[Outline]
    asks: bool  # about its words, and not only about what the rules allow
    may_follow: bool  # another message, since it takes nothing back


def examples_in(cases: Iterable[dict]) -> Iterator[Example]:
    for case in cases:
        situation = situation_of(case, reviewed=False)
        example = example_of(without_quotes(case["text"]), situation, case["orders"], asks=case["asks"])
        yield replace(example, may_follow=case.get("kind") == "ordinary" and "pass" not in case["orders"])


def drilled() -> Iterator[Example]:
    for drill in drills(lambda situation: situation.rules.name == "arthurian" and not situation.standing):
        orders = [read.order.plain() for read in drill.reading.orders]
        yield example_of(drill.text, drill.situation, orders, asks=bool(drill.reading.problems))


def example_of(text: str, situation: Situation, orders: Sequence[str], *, asks: bool) -> Example:
    """A label leaves out the orders that the rules refuse, so those are taken from the first reading."""
    problems = read_orders(text, situation).problems if asks else ()
    refused = [found[1] for problem in problems if (found := _REFUSED.match(problem.why))]
    text = take_stories(visible(text)).rest
    parser = Parser(situation, text)
    transcript = transcribed(parser.passages(text), parser)
    spelt = (parser.forms.read(line) for line in (*orders, *refused) if not line.startswith("hold "))
    outlines = [outline for found in spelt if found and (outline := outline_of(found[0], parser))]
    is_explained = 0 < len(refused) == len(problems)
    return Example(transcript, Answers(transcript, situation), outlines, asks and not is_explained, may_follow=False)

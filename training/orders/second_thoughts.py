"""Replies made into first messages, by writing out the standing orders above them. Real second thoughts are few."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from random import Random

from msgspec.structs import replace

from mailer.incoming.quotes import without_quotes
from resolvers.reader import Situation, read_orders
from resolvers.reader.parser import Parser
from tests.reader.corpus import situation_of

_UNCHANGED = 0.4  # the share that is used, of the replies that take nothing back
_NUMBERED = 0.1  # the share of lists that are numbered, though the reply cites no number
_CITES_A_NUMBER = re.compile(
    r"(?im)\b(?:orders?|nos?\.?|numbers?|items?|lines?|cancel|drop|scrap|delete|remove|strike|void|keep|change) ?\d"
    r"|#\d|^\d[.:)]"
)
_OWNS_TO_A_CHANGE = re.compile(r"(?i)actually|cancel|change|disregard|forget|ignore|instead|not\b|rather|replace|scrap")
_BETWEEN_ORDERS = (". ", ". ", ". ", ", ", "\n")
_BEFORE_THE_REPLY = (". ", ". ", ". ", ".\n\n", ".\n\nPS ")

Shape = tuple[str, ...]  # an order's form, and those of its values that a wording need not spell out


class Phrasebook:
    """Players' own wordings of single orders, with blanks for the names and the number."""

    def __init__(self, cases: Iterable[dict]) -> None:
        self._wordings: dict[Shape, list[str]] = defaultdict(list)
        for case in cases:
            situation = situation_of(case, reviewed=False)
            for read in read_orders(case["text"], situation).orders:
                if read.order.plain() in case["orders"]:
                    self._learn(read.order.plain(), read.words.rstrip(".!"), situation)

    def worded(self, order: str, situation: Situation, random: Random) -> str:
        shape, values = _parts(order, situation)
        return random.choice(self._wordings[shape]).format(**values) if self._wordings[shape] else order

    def _learn(self, order: str, words: str, situation: Situation) -> None:
        if not _gives_just([order], words, situation):
            return
        shape, values = _parts(order, situation)
        wording = words.replace("{", "{{").replace("}", "}}")
        for name, value in values.items():
            wording, times = re.subn(rf"\b{re.escape(value)}\b", f"{{{name}}}", wording)
            if times != 1:
                return
        self._wordings[shape].append(wording)


def with_second_thoughts(replies: Iterable[dict], phrasebook: Phrasebook, random: Random) -> Iterator[dict]:
    for reply in replies:
        standing, text = reply["standing"], without_quotes(reply["text"])
        situation = replace(situation_of(reply, reviewed=False), standing=())
        takes_back = not set(standing) <= set(reply["orders"])
        is_wanted = not _only_restates(reply, text, situation) if takes_back else random.random() < _UNCHANGED
        if is_wanted and standing and not reply["asks"] and not any(o.startswith(("hold", "pass")) for o in standing):
            wordings = [phrasebook.worded(order, situation, random) for order in standing]
            message = reply | {"text": _listed(wordings, text, random) + text, "kind": "tricky"}
            del message["standing"]
            yield message


def _parts(order: str, situation: Situation) -> tuple[Shape, dict[str, str]]:
    form, values = Parser(situation).forms.filled(order)
    fixed = [name for name, sort in form.blanks if sort == "unit" or values[name] == 1]
    shape = (form.template, *(str(values[name]) for name in fixed))
    return shape, {name: str(value) for name, value in values.items() if name not in fixed}


def _gives_just(orders: Iterable[str], text: str, situation: Situation) -> bool:
    reading = read_orders(text, situation)
    return not reading.problems and sorted(read.order.plain() for read in reading.orders) == sorted(orders)


def _only_restates(reply: dict, text: str, situation: Situation) -> bool:
    """A bare new order replaces a standing one, but within one message the two would add up."""
    new = [order for order in reply["orders"] if order not in reply["standing"]]
    return bool(new) and not _OWNS_TO_A_CHANGE.search(text) and _gives_just(new, text, situation)


def _listed(wordings: list[str], reply: str, random: Random) -> str:
    if _CITES_A_NUMBER.search(reply) or random.random() < _NUMBERED:
        return "".join(f"{number}. {words}\n" for number, words in enumerate(wordings, 1)) + "\n"
    joint = random.choice(_BETWEEN_ORDERS)
    sentences = [words[0].upper() + words[1:] for words in wordings] if joint == ". " else wordings
    return joint.join(sentences) + random.choice(_BEFORE_THE_REPLY)

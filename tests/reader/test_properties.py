import json
import re
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from resolvers.arthurian import orders
from resolvers.reader import Situation
from resolvers.reader.parser import Parser
from resolvers.registry import set_up

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)

RULES = set_up("arthurian")
MESSAGES = Path(__file__).with_name("orders.jsonl").read_text("utf-8").splitlines()
WORDS = sorted({word for line in MESSAGES for word in json.loads(line)["text"].split(" ")})

printable = st.text(st.characters(categories=["L", "N", "P", "S"]) | st.just(" "), min_size=1, max_size=40)
names = printable.map(lambda text: " ".join(text.split())).filter(lambda text: any(map(str.isalpha, text)))
# A typed full stop ends the sentence and is no part of a wording. `test_titles.py` has one that stands with its stop.
wordings = names.filter(lambda text: not re.fullmatch(r"[^.]+\w\.", text))
counts = st.integers(0, 999)
kinds = st.sampled_from(RULES.unit_kinds)
places = st.sampled_from(sorted(RULES.map.places))


def orders_naming(king):
    king = st.just(king)
    return st.one_of(
        st.builds(orders.Buy, counts, kinds, places),
        st.builds(orders.Hire, counts),
        st.builds(orders.Move, counts, kinds, places, places, st.none() | places, st.booleans()),
        st.builds(orders.Hold, counts, kinds, places),
        *(st.builds(order, king, counts) for order in (orders.Pay, orders.Receive)),
        *(st.builds(order, king) for order in (orders.Cooperate, orders.DeclareWar, orders.MakePeace)),
        st.builds(orders.Yield, king, places),
        st.builds(orders.Accuse, king, wordings),
        st.builds(orders.Title, wordings),
        st.just(orders.Pass()),
    )


@seeded
@given(data=st.data(), king=names)
def test_every_plain_form_reads_back_as_itself(desk, data, king):
    view = desk.view.copy()
    view.gold[king] = 0
    parser = Parser(Situation(rules=desk.rules, view=view, player="Pellinore"))

    for order in data.draw(st.lists(orders_naming(king), min_size=5, max_size=5)):
        assert parser.plain(order.plain()) == order


@seeded
@given(given_orders=st.lists(orders_naming("Lot"), max_size=12))
def test_a_list_of_plain_forms_gives_exactly_its_legal_orders_in_order(desk, given_orders):
    verdicts = desk.rules.check(desk.view, "Pellinore", given_orders)
    legal = [order for order, verdict in zip(given_orders, verdicts, strict=True) if not verdict.fault]

    assert desk.orders("\n".join(order.plain() for order in given_orders)) == legal


@seeded
@given(text=st.text(st.characters()) | st.lists(st.sampled_from([*WORDS, "cancel", "\n"]), max_size=30).map(" ".join))
def test_no_text_crashes_the_reader_or_loses_an_earlier_order_unreported(desk, text):
    standing = desk.orders("hire 2 jesters\nmove 2 knights from Warwick to Oxford")
    reading = desk.read(text, standing=standing, previous=standing)

    assert set(standing) <= {*reading.cancelled, *(read.order for read in reading.orders)}
    assert not any(read.verdict.fault for read in reading.orders if read.change != "kept")

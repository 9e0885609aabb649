"""Armies that have names, under a rulebook whose one order repeats what the reader found."""

import pytest
from msgspec.structs import replace

from resolvers.arthurian.rulebook import Arthurian
from resolvers.names import army_name, army_name_fault, fresh_army_name
from resolvers.orders import Order, Verdict
from resolvers.reader import Situation, read_orders
from resolvers.reader.forms import Form
from resolvers.registry import set_up


class Found(Order, frozen=True, tag="found"):
    armies: str = ""
    place: str = ""
    name: str = ""

    def plain(self):
        return f"move {self.armies} to {self.place}" + (f" as {self.name}" if self.name else "")

    def topic(self):
        return self.armies


def repeat(clause, context):
    armies = clause.armies_after() or context.heading.armies_after()
    return [Found("+".join(armies), clause.destination.value if clause.destination else "", clause.new_name)]


class Named(Arthurian):
    phrasing = replace(
        Arthurian.phrasing,
        reviews_replies=False,
        forms=[Form("plainly {armies:army} to {place:place} as {name:name}", Found)],
        make=repeat,
        armies=lambda situation: ["Iron Host", "Guard", "Sons of the North"],
    )

    def check(self, view, player, orders):
        return [Verdict() for _ in orders]


BASE = set_up("arthurian")
RULES = Named(BASE.map, BASE.settings)


def read(text, standing=()):
    view = RULES.empty_board()
    view.gold.update(Lot=0, Marsil=0)
    return [
        r.order for r in read_orders(text, Situation(rules=RULES, view=view, player="Lot", standing=standing)).orders
    ]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("send the iron host to Kent", [("Iron Host", "Kent")]),
        ("irno host to Kent", [("Iron Host", "Kent")]),
        ("raise a new army called Scouts in Kent with 2 knights", [("", "", "Scouts")]),
        (
            "plainly Guard to Kent as Second Foot\nthe Second Foot to York",
            [("Guard", "Kent", "Second Foot"), ("Second Foot", "York")],
        ),
        ("Irno Host - Kent", [("Iron Host", "Kent")]),
        ("Iron Host and the Guard attack Kent", [("Iron Host+Guard", "Kent")]),
        ("Guard to Kent, Sons of the North to Essex", [("Guard", "Kent"), ("Sons of the North", "Essex")]),
        ("attack Kent with Iron Host and Guard goes to Essex", [("Iron Host", "Kent"), ("Guard", "Essex")]),
        ("Iron Host:\n- march to Kent", [("Iron Host", "Kent")]),
        ("rename Guard to old guard", [("Guard", "", "Old Guard")]),
        ('Send Guard to Kent. Call them "the grey wolves".', [("Guard", "Kent", "Grey Wolves")]),
        ("send 2 knights and 1 galley from Guard, called Scouts", [("Guard", "", "Scouts")]),
        ("plainly Guard to Kent as 2nd Foot\n2nd foot to York", [("Guard", "Kent", "2nd Foot"), ("2nd Foot", "York")]),
        ("send Guard to Kent as Marsil suggested", [("Guard", "Kent")]),
    ],
)
def test_armies_and_new_names_are_found(text, found):
    assert list(dict.fromkeys(read(text))) == [Found(*order) for order in found]


def test_a_name_from_an_earlier_message_is_known():
    earlier = Found("Guard", "Kent", "Scouts")
    assert read("Scouts to York", [earlier]) == [earlier, Found("Scouts", "York")]


def test_an_order_is_cancelled_by_its_army():
    standing = [Found("Guard", "Kent"), Found("Iron Host", "Kent")]
    assert read("cancel the Iron Host move", standing) == standing[:1]


def test_cancelling_what_an_army_was_not_told_this_turn_is_queried():
    view = RULES.empty_board()
    view.gold.update(Lot=0)

    assert read_orders("cancel the Iron Host move", Situation(rules=RULES, view=view, player="Lot")).problems


def test_names_are_tidied_checked_and_supplied():
    assert army_name("the sons of the north") == "Sons of the North"
    assert not army_name_fault("Army 11", ["Guard"], BASE.map)
    assert all(army_name_fault(name, ["Guard"], BASE.map) for name in ("GUARD", "Kent", "a\nb", "<b>", "X" * 41))
    assert fresh_army_name(["first army"]) == "Second Army"


@pytest.mark.parametrize("rulebook", ["tabletop"])
@pytest.mark.parametrize("ends", ["form Iron Host to Home Guard", "to Home Guard form Iron Host"])
def test_a_mistyped_from_forms_no_army(read, ends):
    orders = [given.order.plain() for given in read(f"Transfer 3 spearmen {ends}").orders]

    assert orders == ["transfer 3 Spearmen from Iron Host to Home Guard"]

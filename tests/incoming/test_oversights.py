"""Words that might be passed over either count, or the receipt tells of them."""

import pytest

from tests.incoming.samples import OUTLOOK

ORDER = "kindly recruit seventeen jesters"


@pytest.mark.parametrize("typed", [f"My orders:\n> {ORDER}", f"{OUTLOOK}\n\n{ORDER}"])
def test_orders_that_were_taken_for_a_quote_are_named(table, typed):
    reply = table.last("Lot").reply("")
    reply.set_content(typed)

    table.post(reply)

    assert table.orders("Lot") == []
    assert f"taken for a quote, and not read: “{ORDER}”" in table.last("Lot").words


def test_the_players_own_earlier_orders_are_quoted_without_remark(table):
    table.write("Lot", "hire 4 jesters")

    receipt = table.write("Lot", "buy 1 knight in Norfolk\n\n> hire 4 jesters")

    assert "All understood" in receipt.words


def test_orders_in_the_subject_alone_are_named(table):
    assert "not read from the subject" in table.write("Lot", "", Subject="hire 4 jesters").words


def test_pointing_to_a_text_file_that_was_read_is_no_problem(table):
    reply = table.last("Lot").reply("My orders are in the attached file.")
    reply.add_attachment("hire 4 jesters", filename="orders.txt")

    table.post(reply)

    assert "All understood. 1 order stands." in table.last("Lot").words


def test_orders_count_under_the_subject_of_a_vacation_reply(table):
    table.write("Lot", "I am away until May.\nhire 4 jesters", Subject="Out of office")

    assert table.orders("Lot") == ["hire 4 jesters"]


def test_without_them_it_is_not_answered(table):
    table.write("Lot", "I am out of the office until 11 May. If it is urgent, call Kay.", Subject="Out of office")

    assert len(table.letters("Lot")) == 1

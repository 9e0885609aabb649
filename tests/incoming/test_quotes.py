import pytest

from mailer.incoming.quotes import edited_in_quote, unknown_in_quotes, without_quotes
from tests.incoming.samples import CLOSING, OPENING, ORDERS, OUTLOOK, REPORT, WROTE, marked, wrapped

SAMPLE = "buy 2 knights in York"
EDIT = "buy 7 knights in York"
EDITED = REPORT.replace(SAMPLE, EDIT)
TRIMMED = REPORT[: REPORT.index("1. hire")]


def test_text_typed_above_between_and_below_marked_quotes_is_kept():
    assert without_quotes(f"one\n{WROTE}\n> old\ntwo\n>> older\n> old\nthree") == "one\n\ntwo\n\nthree"


def test_text_typed_below_a_marked_forward_with_one_header_is_kept():
    assert without_quotes(f"------ Forwarded message ------\nFrom: Lot\n> Pay me 3 gold.\n\n{ORDERS}") == ORDERS


def test_text_typed_between_the_attribution_and_the_quote_is_kept():
    assert without_quotes(f"{WROTE}\n{ORDERS}\n{marked(REPORT)}") == ORDERS


@pytest.mark.parametrize("answered", [[], [REPORT]])
@pytest.mark.parametrize("introduction", [OUTLOOK, WROTE, ""])
def test_our_closing_line_ends_an_unmarked_quote(introduction, answered):
    assert without_quotes(f"{introduction}\n\n{REPORT}\n{ORDERS}", answered) == ORDERS


def test_the_letter_answered_shows_where_a_trimmed_quote_ends():
    assert without_quotes(f"{OUTLOOK}\n\n{TRIMMED}\n{SAMPLE}\n{ORDERS}", [REPORT]) == f"{SAMPLE}\n{ORDERS}"


@pytest.mark.parametrize("quote", [marked(REPORT), f"{OUTLOOK}\n\n{REPORT}"])
def test_sample_orders_that_are_copied_out_of_the_quote_are_typed(quote):
    copied = f"Orders to edit\n{SAMPLE}\nmove 3 knights from York to Humber"
    assert without_quotes(f"{copied}\n\n{quote}", [REPORT]) == copied


def test_a_sample_order_freed_of_its_mark_is_typed():
    assert without_quotes(marked(REPORT).replace(f"> {SAMPLE}", SAMPLE), [REPORT]) == SAMPLE


def test_old_orders_below_a_quote_within_a_quote_are_not_typed_again():
    earlier = f"hello\n\n{OUTLOOK}\n\n{REPORT}\nhire 9 jesters"
    assert without_quotes(f"{ORDERS}\n\n{OUTLOOK}\n\n{earlier}", [REPORT]) == ORDERS


def test_old_orders_below_a_marked_quote_within_an_unmarked_one_are_not_typed_again():
    earlier = f"{WROTE}\n{marked(REPORT)}\nhire 9 jesters"
    assert without_quotes(f"{ORDERS}\n\n{OUTLOOK}\n\n{earlier}", [REPORT]) == ORDERS


def test_a_quoted_letter_of_ours_that_itself_holds_an_attribution_ends_at_its_closing_line():
    receipt = f"{OPENING}\nI did not understand this:\n{WROTE}\n{SAMPLE}\n{CLOSING}"
    assert without_quotes(f"{OUTLOOK}\n\n{receipt}\n{ORDERS}") == ORDERS


def test_a_quote_whose_line_breaks_were_dropped_is_cut_out_of_the_line():
    assert without_quotes(f"hire 2 jesters {' '.join(REPORT.split())} buy a ship") == "hire 2 jesters\n\n buy a ship"


def test_our_letter_is_known_when_its_dots_are_mangled():
    assert without_quotes(f"{ORDERS}\n{REPORT.replace('·', '?')}") == ORDERS


def test_our_letter_is_known_by_its_end_when_its_first_line_was_deleted():
    assert without_quotes(f"{ORDERS}\n{REPORT.replace(OPENING, '')}", [REPORT]) == ORDERS


def test_a_table_typed_below_a_quote_marked_with_bars_is_kept():
    assert without_quotes(f"{WROTE}\n| old\n|\n\n| Kent | 3 |") == "| Kent | 3 |"


def test_a_table_typed_straight_below_a_marked_quote_is_kept_though_its_rows_are_left_open():
    assert without_quotes(f"{WROTE}\n> old\n\n| Kent | 3\n| York | 2") == "| Kent | 3\n| York | 2"


def test_forum_quotes_may_nest_and_name_their_author():
    assert without_quotes('one [QUOTE="Marsil"]a [quote]b[/quote]\nc[/QUOTE]two') == "one\n\ntwo"


def test_an_order_that_a_mail_store_escaped_is_no_quote():
    assert without_quotes("Orders:\n>From Kent, 3 knights to Sussex") == "Orders:\nFrom Kent, 3 knights to Sussex"


@pytest.mark.parametrize(
    "reply",
    [
        f"{WROTE}\n{marked(EDITED)}",
        marked(f"{WROTE}\n\n{wrapped(EDITED, 40)}"),
        f"{OUTLOOK}\n\n{EDITED}",
        f"[quote]{EDITED}[/quote]",
        EDITED,
        f"> {EDIT}",
        marked(f"{EDITED}\n{WROTE}\n> hire 9 jesters"),
    ],
)
def test_an_order_edited_inside_the_quote_is_not_typed_but_is_found(reply):
    assert without_quotes(reply, [REPORT]) == ""
    assert edited_in_quote(reply, [REPORT]) == [EDIT]


def test_an_order_struck_out_inside_the_quote_is_found():
    assert edited_in_quote(marked(REPORT.replace(SAMPLE, f"~~{SAMPLE}~~")), [REPORT]) == [f"~~{SAMPLE}~~"]


@pytest.mark.parametrize(
    "quoted",
    [
        f"{EDIT}\n\n{WROTE}\n{marked(REPORT)}",
        f"{EDIT}\n\n{OUTLOOK}\n\n{REPORT}",
        EDITED.replace("905", "904"),
        "Dear cousin, shall we share out Wales between us?",
        REPORT.replace("Humber from", "*Humber* <https://example.org/humber> from") + "[image: The map]",
    ],
    ids=["own letter", "own letter from Outlook", "another report", "a stranger's letter", "decorated"],
)
def test_other_letters_and_decorations_are_not_taken_for_edits(quoted):
    assert edited_in_quote(f"{WROTE}\n{marked(quoted)}", [REPORT]) == []


def test_no_edit_is_claimed_when_the_letter_answered_is_unknown():
    assert edited_in_quote(marked(EDITED), []) == []


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("> Jesters?\nTwo please.", "Jesters: Two please."),
        ("> Want to set a title?\r\n\r\nYes, the Hunter.\r\n", "title: the Hunter."),
        ("> Jesters:\n3", "Jesters: 3"),
        ("> 4. Jesters\n3", "Jesters: 3"),
        ("> Jesters?\nGo on then, five.", "Jesters: five."),
        ("> Any jesters this turn?\nJust the one.", "jesters: the one."),
        ("> Do you want to change your title?\nYes please, to the Patient.", "title: the Patient."),
        ("> Cooperating with anyone?\n\nWith Lot, yes.", "Cooperating: With Lot, yes."),
        ("> Any accusations to make?\nYes: Lot, of spying.", "accusations: Lot, of spying."),
        ("> Knights?\nTwo in Kent and one in Essex", "Knights: Two in Kent and one in Essex"),
        ("> Knights?\nTwo from Kent to Essex", "Two from Kent to Essex"),
        ("> Who has castles?\nOne in Kent.", "One in Kent."),
        ("> Which title?\nThe Bold.", "title: The Bold."),
        ("> Do you want to move any knights?\n2 in Kent", "2 in Kent"),
        ("> Would you like to end any war?\nYes, with Lot", "Yes, with Lot"),
        ("> Any wars?\n\nLot", "Lot"),
        ("> Jesters ?\nTwo, thanks!!", "Jesters: Two, thanks!!"),
        ("> title?\nthe cunning 🙂", "title: the cunning 🙂"),
        ("> Title?\nthe same", "the same"),
        ("> Jesters?\nNone for me.", "None for me."),
        ("> Jesters?\n> 4\nThanks", "Thanks"),
    ],
)
def test_a_bare_answer_keeps_the_topic_of_the_quoted_question(text, typed):
    assert without_quotes(text) == typed


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        (">  2. hire 3 jesters  (9 gold)  [new]\n\nmake it 5", "Order 2: make it 5"),
        ("> 2. hire 3 jesters\n>       A guess: read “jestrs” as jester.\nScrap this.", "Order 2: Scrap this."),
        ("> 1. buy 1 castle in Kent\nSussex please\n> 2. hire 3 jesters\nfine", "Order 1: Sussex please\n\nfine"),
        ("> 1. pass\n> 2. hire 3 jesters\n4\n> 3. title the Bold", "Order 2: 4"),
        ("> 1. buy 1 castle in Kent\n> 2. hire 3 jesters\nmake it 5", "make it 5"),
        ("> 2. hire 3 jesters\n> They cost 9 of your 40 gold.\nmake it 5", "make it 5"),
        ("> 2. hire 3 jesters  [failed]\nThat should have worked", "That should have worked"),
        ("> 2. hire 3 jesters\nbuy 1 castle in Kent", "buy 1 castle in Kent"),
        ("> 2. hire 3 jesters\nFinal please", "Final please"),
    ],
)
def test_a_correction_under_one_quoted_order_keeps_its_number(text, typed):
    assert without_quotes(text) == typed


@pytest.mark.parametrize("caption", ["The map. The year 905 begins.", "[The map. The year 905 begins.]"])
def test_the_caption_of_our_map_is_part_of_our_letter(caption):
    quote = REPORT.replace("Orders to edit", f"{caption}\nOrders to edit")

    assert without_quotes(f"{ORDERS}\n{quote.replace(OPENING, '')}", [REPORT]) == ORDERS
    assert edited_in_quote(marked(quote), [REPORT]) == []


def test_an_edit_in_a_quote_that_has_lost_its_first_line_does_not_turn_the_rest_into_orders():
    reply = f"{SAMPLE}\n{EDITED.replace(OPENING, '')}"

    assert without_quotes(reply, [REPORT]) == SAMPLE
    assert edited_in_quote(reply, [REPORT]) == [EDIT]


def test_text_typed_in_the_place_of_a_deleted_quote_is_kept():
    assert without_quotes(f"{WROTE}\n\n{ORDERS}\n{SAMPLE}", [REPORT]) == f"{ORDERS}\n{SAMPLE}"


def test_under_typed_text_a_reworded_quote_is_not_taken_for_such_text():
    assert without_quotes(f"{ORDERS}\n\n{WROTE}\nPress from Marsil\nPay Marsil 10 gold.", [REPORT]) == ORDERS


def test_the_players_own_earlier_letter_is_not_taken_for_such_text():
    assert without_quotes(f"{WROTE.replace('Turnpost', 'Lot')}\n\n{ORDERS}", [REPORT]) == ""


def test_a_bare_tail_is_quoted_though_we_wrapped_the_line_at_the_same_word():
    ours = wrapped(REPORT, 72)

    assert without_quotes(marked(ours).replace("> what was", "what was"), [ours]) == ""


def test_a_servers_warning_above_our_letter_is_no_edit():
    assert edited_in_quote(f"{OUTLOOK}\n\nCAUTION: external sender.\n\n{REPORT}", [REPORT]) == []


def test_quoted_lines_that_nobody_is_known_to_have_written_are_found():
    older = marked(REPORT.replace("York", "Fife"), "> > ")
    reply = f"> {EDIT}\n\n{WROTE}\n> hire 9 jesters\n{older}"

    assert unknown_in_quotes(reply, [REPORT, "hire 9 jesters"]) == [EDIT]


CUT_AT_AN_ARROW = "Orders: 2 knights tyne > york, 2 jesters, and then also 3 knights york\n> humber, thanks"


@pytest.mark.parametrize("below", ["", f"\n\n{WROTE}\n{marked(REPORT)}"])
def test_an_arrow_that_was_wrapped_to_the_start_of_a_line_is_no_quote(below):
    assert without_quotes(CUT_AT_AN_ARROW + below) == CUT_AT_AN_ARROW.replace("\n", " ")


@pytest.mark.parametrize(
    "text",
    [
        CUT_AT_AN_ARROW.replace("tyne > york", "tyne to york"),
        CUT_AT_AN_ARROW.replace("york\n", "york:\n"),
        f"{CUT_AT_AN_ARROW}\n> and more",
        f"> old\n{CUT_AT_AN_ARROW}",
        "tyne > york\n> humber",
    ],
)
def test_but_a_line_that_could_as_well_be_a_quote_is_one(text):
    assert "humber" not in without_quotes(text)

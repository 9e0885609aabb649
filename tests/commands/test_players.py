"""What a seated player can ask for."""

import pytest

from mailer.commands import press
from tests.table import INBOX, KINGS


def test_status_orders_help_and_rules_are_answered_and_record_nothing(table):
    table.write("Lot", "hire 2 jesters")
    before = table.events()

    answer = table.write("Lot", "status\norders\nhelp\nrules")

    for words in ("Turn 6 (the year 905) is open", "1. hire 2 jesters", "press to NAME", "grace_hours = 0"):
        assert words in answer.words
    assert table.events() == before
    assert table.turnpost("mail list").count("\n") == 2


def test_commands_alone_leave_the_orders_even_where_a_letter_replaces_them(bare_table):
    table = bare_table.lay("amend=replace")
    table.write("Lot", "hire 2 jesters")

    table.write("Lot", "status")
    table.write("Lot", "final")

    assert table.orders("Lot") == ["hire 2 jesters"]


def test_a_report_a_post_or_a_map_of_any_turn_is_sent_again(table):
    table.attack_kent()
    report, post = table.last("Lot", "report"), table.last("Lot", "post")
    table.resolve()

    assert table.write("Lot", "report 6").text.split("\n")[:-2] == report.text.split("\n")[:-2]
    table.post(table.last("Lot", "post").reply("post 905"))
    assert table.last("Lot").subject == post.subject
    then, now = (table.write("Lot", command) for command in ("map 6", "map"))
    pictures = [
        next(p for p in m.message.walk() if p.get_content_maintype() == "image").get_content() for m in (then, now)
    ]
    assert ("905" in then.subject, "907" in now.subject, pictures[0] != pictures[1]) == (True, True, True)
    assert "Choose from turns 6 to 7" in table.write("Lot", "report 3").words


def test_an_enquiry_needs_no_token_since_its_answer_goes_to_the_seat(table):
    [answer] = table.write_afresh("Lot", "", subject="status")

    assert "Turn 6" in answer.words


@pytest.mark.parametrize("text", ["final", "absence 3 days", "press to Marsil\nI surrender.\nend press", "resign"])
@pytest.mark.parametrize("forgery", ["no token", "old token"])
def test_any_other_command_waits_for_proof(table, text, forgery):
    old = table.last("Lot")
    table.resolve()
    before, letters = table.events(), len(table.letters())

    table.post(old.reply(text, **({"To": INBOX, "In_Reply_To": None} if forgery == "no token" else {})))

    [notice] = table.letters()[letters:]
    assert (notice.to, table.events()) == ("lot@example.org", before)
    assert text.partition("\n")[0] in notice.words
    assert "has not counted" not in table.write("Lot", "confirm").subject


def test_press_reaches_only_its_readers_and_shows_no_address(table):
    receipt = table.write("Lot", "hire 1 jester\npress to marsil and Pellinore\n<b>Friends</b>?\nend press")

    for king in ("Marsil", "Pellinore"):
        letter = table.last(king)
        assert (letter.subject, "<b>Friends</b>?" in letter.text) == ("[albion] Press from Lot", True)
        assert "<b>Friends" not in letter.html
        assert b"lot@example.org" not in letter.raw
        assert "jester" not in letter.text
    assert len(table.letters("Bagdemagus")) == 1
    assert "SENT TO MARSIL AND PELLINORE" in receipt.text
    assert "reaches only the referee" in table.write("Marsil", "Gladly, old friend.").words


@pytest.mark.parametrize("more", ["", "\nstatus"])
def test_a_promise_in_a_reply_to_press_is_not_yet_an_order(table, more):
    table.write("Lot", "press to Marsil\nPay up.\nend press")

    notice = table.write("Marsil", f"I will pay 10 gold to Lot.{more}")

    assert (table.orders("Marsil"), "answered press" in notice.words) == ([], True)
    table.write("Marsil", "confirm")
    assert table.orders("Marsil") == ["pay 10 gold to Lot"]


def test_anonymous_press_names_nobody_and_needs_the_games_leave(turnpost, table):
    text = "anonymous press to all\nBeware the ides.\n> quoted\n\nYours,\nLot\nend press\n\nSent from Lot's phone"
    assert "allows no anonymous press" in table.write("Lot", text).words
    assert len(table.letters("Marsil")) == 1
    turnpost("game set albion press=anonymous")

    table.write("Lot", text)

    letter = table.last("Marsil")
    assert "Beware the ides." in letter.text
    assert not any(
        word in letter.text + letter.html + str(letter.message.items()) for word in ("Lot", "lot@", "quoted")
    )


def test_press_with_one_wrong_name_goes_to_nobody(table):
    answer = table.write("Lot", "press to Pellinore and Marsel\nI will buy 2 knights in Norfolk.\nend press")

    assert "Did you mean Marsil?" in answer.words
    assert (len(table.letters()), table.orders("Lot")) == (5, [])


def test_press_is_capped(table, monkeypatch):
    monkeypatch.setattr(press, "MOST_PRESS_A_DAY", 4)

    answers = [table.write("Lot", f"press to all: {word}") for word in ("Hello!", "Again!")]

    assert ["gone to nobody" in answer.words for answer in answers] == [False, True]


def test_press_in_a_late_letter_goes_at_once_and_only_once(turnpost, bare_table):
    table = bare_table.lay("review=on")
    table.resolve()

    notice = table.write("Lot", "hire 1 jester\npress to Marsil\nWell fought.\nend press")
    assert "Well fought." in table.last("Marsil").words
    turnpost("turn publish albion")
    table.post(notice.reply("confirm"))

    assert table.orders("Lot") == ["hire 1 jester"]
    assert sum("Press" in letter.subject for letter in table.letters("Marsil")) == 1


def test_a_moderator_who_plays_cannot_read_press(turnpost, bare_table):
    table = bare_table.lay("sealed=on")
    message = table.post(table.last("Lot").reply("hire 1 jester\npress to Marsil\nA plot.\nend press")).split()[0]
    table.resolve()

    for command in (f"mail show {message}", "letter albion Marsil press", "letter albion Lot receipt"):
        assert "is sealed" in turnpost.refused(command)


def test_a_dispute_hands_the_moderator_the_evidence(turnpost, table):
    table.attack_kent()

    table.write("Lot", "dispute: why did my castle in York fail?")

    alert = table.last("moderator")
    for words in (
        "why did my castle in York fail?",
        "It said: “",
        "a castle in York",
        "The report for Lot was sent at",
    ):
        assert words in alert.words
    assert any("castle in York fail" in line for line in table.status()["waiting"])
    turnpost(f"mail answer {alert.words.partition('turnpost mail answer ')[2].split()[0]} 'York is not yours.'")
    assert "York is not yours." in table.last("Lot").words


def test_a_finished_game_still_takes_a_dispute_and_an_enquiry(turnpost, table):
    table.attack_kent()
    turnpost("game end albion --reason 'Time is up.'")

    answer = table.write("Marsil", "status\ndispute: Kent was mine.")

    assert ("The game is over" in answer.words, "Battle in Kent" in table.last("moderator").words) == (True, True)


def test_a_draw_needs_every_vote_in_one_turn(table):
    for king in KINGS[:3]:
        table.write(king, "draw")
    assert [letter.words.count("A draw is proposed") for letter in table.letters("Bagdemagus")] == [0, 1]
    table.resolve()
    for king in KINGS[1:]:
        table.write(king, "draw")
    table.write("Lot", "no draw")
    table.write("Pellinore", "draw")
    assert table.status()["phase"] == "open"

    table.write("Lot", "I vote for a draw")

    post = table.last("Marsil", "last post")
    for words in ("agreed to a draw", "FINAL STANDINGS", "Second secret of turn 6", "asks for no orders"):
        assert words in post.words
    assert table.status()["phase"] == "over"


def test_a_draw_is_agreed_when_the_last_to_hold_out_resigns(table):
    for king in KINGS:
        table.write(king, "resign" if king == "Lot" else "draw")
    assert table.status()["phase"] == "open"

    table.write("Lot", "confirm")

    assert "agreed to a draw" in table.last("Marsil", "last post").words
    assert table.status()["phase"] == "over"


def test_the_moderator_can_paste_in_commands_too(turnpost, table):
    for king in KINGS:
        said = turnpost(f"orders submit albion {king}", stdin="hire 1 jester\nfinal")

    assert "All are final" in said
    assert table.status()["turn"] == 7


def test_checking_a_message_lists_its_commands_and_carries_out_none(turnpost, table):
    [checked] = turnpost.json("orders check albion Lot", stdin="hire 1 jester\npress to all\nhire 2 jesters\nend press")

    assert (checked["orders"], checked["commands"]) == (["hire 1 jester"], ["press to all"])
    assert len(table.letters()) == 4


def test_a_correction_typed_into_the_quoted_receipt_changes_the_order_above_it(table):
    receipt = table.write("Lot", "hire 2 jesters\nbuy 2 knights in Lincoln\npay 2 gold to Marsil")
    lines = [f"> {line}" + "\nNorfolk please" * ("2. buy 2 knights" in line) for line in receipt.text.splitlines()]

    answer = table.write("Lot", "\n".join(lines))

    assert table.orders("Lot") == ["hire 2 jesters", "buy 2 knights in Norfolk", "pay 2 gold to Marsil"]
    assert "A guess: read as a change to “buy 2 knights in Lincoln”" in answer.words

from email.message import EmailMessage

import pytest

from mailer.commands import errand
from mailer.incoming import allowance, replies
from mailer.incoming.confirmation import after_confirmation
from tests.table import INBOX, address_of


def test_ordinary_sentences_are_read_and_receipted(table):
    receipt = table.write("Marsil", "I'll take 2 knights and a castle in Kent. The 3 in London ride to Essex.")

    assert table.orders("Marsil") == [
        "buy 2 knights in Kent",
        "buy 1 castle in Kent",
        "move 3 knights from London to Essex",
    ]
    assert receipt.words.index("3 orders stand") < receipt.words.index("1. buy 2 knights in Kent (8 gold) [new]")
    assert "They cost 15 of your 22 gold" in receipt.words
    assert receipt.message["Auto-Submitted"] == "auto-replied"


def test_a_later_letter_amends_and_keeps_the_rest(table):
    table.write("Marsil", "buy 2 knights in Kent\nhire 1 jester")

    receipt = table.write("Marsil", "buy 3 knights in Kent")

    assert table.orders("Marsil") == ["buy 3 knights in Kent", "hire 1 jester"]
    assert "buy 3 knights in Kent (12 gold) [changed]" in receipt.words


def test_a_receipt_names_a_problem_before_the_orders_that_stand(table):
    receipt = table.write("Marsil", "hire 1 jester\nbuy 1 knight in York")

    assert receipt.words.index("York is not your realm") < receipt.words.index("1. hire 1 jester")
    assert table.orders("Marsil") == ["hire 1 jester"]


def test_cancelling_by_number_counts_in_the_receipt_that_is_answered(table):
    first = table.write("Lot", "hire 1 jester\nbuy 1 knight in Norfolk\nbuy 1 knight in Lincoln")
    table.write("Lot", "cancel 1")

    table.post(first.reply("cancel 2"))

    assert table.orders("Lot") == ["buy 1 knight in Lincoln"]


def test_the_same_letter_twice_acts_once(either_database, table):
    table.write("Lot", "buy 1 knight in Norfolk")
    letter = table.last("Lot").reply("buy another knight in Norfolk")
    table.post(letter)
    orders, mail = table.orders("Lot"), len(table.letters())

    assert "duplicate" in table.post(b"Received: from a second relay\r\n" + bytes(letter))

    assert (table.orders("Lot"), len(table.letters())) == (orders, mail)


@pytest.mark.parametrize("lost", [{"In_Reply_To": None}, {"To": INBOX}])
def test_either_carrier_of_the_token_is_enough(table, lost):
    table.write("Lot", "hire 1 jester", **lost)

    assert table.orders("Lot") == ["hire 1 jester"]


def test_a_forged_from_line_changes_nothing_and_the_player_is_asked(table):
    notice = table.write("Lot", "pay 30 gold to Marsil", To=INBOX, In_Reply_To=None)

    assert table.orders("Lot") == []
    assert "anyone could have sent it" in notice.words
    assert "pay 30 gold to Marsil" in notice.words


def test_a_held_letter_counts_once_its_notice_is_answered_with_one_word(table):
    notice = table.write("Lot", "hire 2 jesters", To=INBOX, In_Reply_To=None)

    table.post(notice.reply("Confirm", To=INBOX, In_Reply_To=None))
    assert table.orders("Lot") == []

    table.post(notice.reply("Confirm.\n\nbuy 1 knight in Norfolk\n\nSent from my phone"))
    assert table.orders("Lot") == ["hire 2 jesters", "buy 1 knight in Norfolk"]


def test_a_forwarded_report_gives_its_holder_neither_orders_nor_answers(table):
    table.post(table.last("Lot").reply("hire 9 jesters", From="thief@example.net"))
    table.post(table.last("Lot").reply("hire 9 jesters", From=address_of("Marsil")))

    assert table.orders("Lot") == table.orders("Marsil") == []
    assert [letter.to for letter in table.letters()[4:]] == [address_of("Lot")] * 2


def test_a_token_with_one_character_changed_proves_nothing(table):
    tagged = table.last("Lot").message["Reply-To"]
    local, domain = tagged.split("@")

    table.write("Lot", "hire 1 jester", To=f"{local[:-1]}{'0' if local[-1] != '0' else '1'}@{domain}", In_Reply_To=None)

    assert table.orders("Lot") == []


def test_a_forgery_cannot_pass_the_real_letter_off_as_a_duplicate(table):
    welcome, same_id = table.last("Lot"), "<known@example.org>"
    table.post(welcome.reply("hire 1 jester", Message_ID=same_id, To=INBOX, In_Reply_To=None))

    table.post(welcome.reply("hire 1 jester", Message_ID=same_id))

    assert table.orders("Lot") == ["hire 1 jester"]


def test_forgeries_cannot_flood_a_player(table, monkeypatch):
    monkeypatch.setattr(allowance, "MOST_ANSWERS_TO_UNPROVED_LETTERS", 2)

    for number in range(1, 5):
        table.write("Lot", f"hire {number} jesters", To=INBOX, In_Reply_To=None)

    assert len(table.letters("Lot")) == 1 + 2
    assert table.sql("SELECT count(*) FROM messages WHERE status = 'held'") == [(4,)]


def test_a_reply_to_an_earlier_turn_is_held_until_it_is_confirmed(table):
    welcome = table.last("Lot")
    table.resolve()

    table.post(welcome.reply("hire 2 jesters"))
    assert table.orders("Lot") == []
    assert "has since been resolved" in table.last("Lot").words

    table.write("Lot", "confirm")
    assert table.orders("Lot") == ["hire 2 jesters"]


def test_the_moderator_can_release_or_drop_a_held_letter(turnpost, table):
    held = [
        table.post(table.last("Lot").reply(text, To=INBOX, In_Reply_To=None)).split()[0]
        for text in ("hire 2 jesters", "pay 3 gold to Marsil")
    ]
    assert all(message in turnpost("status albion") for message in held)

    turnpost(f"mail release {held[0]}")
    turnpost(f"mail drop {held[1]}")

    assert table.orders("Lot") == ["hire 2 jesters"]
    assert "only a held message" in turnpost.refused(f"mail release {held[1]}")
    assert turnpost.json("status albion")[0]["waiting"] == []


def test_a_new_address_cuts_off_the_old_letters(turnpost, table):
    old = table.last("Lot")

    turnpost("player address albion Lot 'Lot <King.Lot@example.org>'")
    table.post(old.reply("hire 1 jester"))

    assert table.orders("Lot") == []
    welcome, refusal = table.letters()[-2:]
    assert (welcome.to, refusal.to) == ("king.lot@example.org", "lot@example.org")
    assert "This address has no seat" in refusal.words


@pytest.mark.parametrize("raw", [b"\xff\xfe\x00\x01 rubbish \x00", b"From: a@example.net\nList-Id: <x>\n\nhelp\n"])
def test_rubbish_and_bulk_mail_are_kept_and_not_answered(either_database, table, raw):
    before = table.events()

    table.post(raw)

    assert table.events() == before
    assert len(table.letters()) == 4
    assert table.sql("SELECT count(*) FROM messages WHERE raw IS NOT NULL") == [(1,)]


def test_an_auto_reply_is_never_answered(table):
    table.post(table.last("Lot").reply("I am away. hire 1 jester", Auto_Submitted="auto-replied"))

    assert (table.orders("Lot"), len(table.letters())) == ([], 4)


def test_a_bounce_shows_in_the_status(turnpost, table):
    bounce = EmailMessage()
    bounce["From"], bounce["Subject"] = "MAILER-DAEMON@example.org", "Undelivered Mail Returned to Sender"
    bounce.set_content("The mailbox is full.")
    bounce.add_attachment(table.last("Lot").message)

    table.post(bounce)

    [failure] = turnpost.json("status albion")[0]["failed_mail"]
    assert "welcome for Lot" in failure
    assert len(table.letters()) == 4
    turnpost("mail send --failed")
    assert (len(table.letters("Lot")), turnpost.json("status albion")[0]["failed_mail"]) == (2, [])


def test_a_letter_past_a_limit_is_refused_with_the_reason(table):
    table.write("Lot", "hire 1 jester")

    notice = table.write("Lot", "hire 2 jesters\n" + "and so on " * 6000)

    assert "50,000" in notice.words
    assert table.orders("Lot") == ["hire 1 jester"]


def test_a_letter_that_crashes_its_reading_is_set_aside_and_the_next_is_read(turnpost, table, monkeypatch, tmp_path):
    real = errand.read_for
    monkeypatch.setattr(
        errand, "read_for", lambda s, player, *a, **k: real(s, player, *a, **k) if player != "Lot" else 1 / 0
    )
    for king in ("Lot", "Marsil"):
        (tmp_path / f"{king}.eml").write_bytes(bytes(table.last(king).reply("hire 1 jester")))

    said = turnpost("mail receive", tmp_path)

    assert "ZeroDivisionError" in said
    assert (table.orders("Lot"), table.orders("Marsil")) == ([], ["hire 1 jester"])
    assert "1 letter found no seat, or could not be read" in turnpost("status")
    assert "ZeroDivisionError" in table.last("moderator").words


def test_an_attachment_that_is_not_read_gets_a_word(table):
    reply = table.last("Lot").reply("hire 1 jester")
    reply.add_attachment(b"%PDF", "application", "pdf", filename="plans.pdf")
    reply.add_attachment("buy 1 knight in Norfolk", filename="more.txt")

    table.post(reply)

    assert "Attached but not read: plans.pdf" in table.last("Lot").words
    assert table.orders("Lot") == ["hire 1 jester", "buy 1 knight in Norfolk"]


def test_the_receipt_says_when_one_letter_overtook_another(table):
    welcome = table.last("Lot")
    table.post(welcome.reply("hire 3 jesters", Date="Fri, 04 Dec 2026 10:05:00 +0000"))
    assert "overtook" not in table.last("Lot").words

    table.post(welcome.reply("hire 1 jester", Date="Fri, 04 Dec 2026 11:00:00 +0100"))

    assert "overtook" in table.last("Lot").words
    assert table.orders("Lot") == ["hire 1 jester"]


def test_typing_inside_the_quote_is_warned_of(table):
    reply = table.last("Lot").reply("")
    reply.set_content(reply.get_content().replace("> hire 1 jester", "> hire 7 jesters"))

    table.post(reply)

    assert table.orders("Lot") == []
    assert "typed inside the quoted letter" in table.last("Lot").words


def test_a_question_goes_to_the_moderator_who_can_answer(turnpost, table):
    receipt = table.write("Lot", "Can a castle be sold?\nhire 1 jester")
    [waiting] = turnpost.json("status albion")[0]["waiting"]
    assert "PASSED TO THE MODERATOR" in receipt.text
    assert "Can a castle be sold?" in waiting

    turnpost(f"mail answer {waiting.split()[-2]} 'No: only lost.'")

    assert "No: only lost." in table.last("Lot", "answer").words
    assert turnpost.json("status albion")[0]["waiting"] == []


def test_the_moderator_can_teach_a_nickname(turnpost, table):
    turnpost("game nickname albion 'the Fens' cambridgeshire")

    table.write("Lot", "buy 2 knights in the Fens")

    assert table.orders("Lot") == ["buy 2 knights in Cambridge"]
    assert "already names something" in turnpost.refused("game nickname albion Kent Essex")


def test_a_mailbox_can_be_handed_in_again_even_after_a_seats_key_has_changed(turnpost, table):
    letter = bytes(table.last("Lot").reply("buy another knight in Norfolk"))
    table.post(letter)
    turnpost("player address albion Lot lot@example.org")

    assert "duplicate" in table.post(letter)
    assert "duplicate" in table.post(b"Received: from a second relay\r\n" + letter)

    assert table.sql("SELECT status FROM messages ORDER BY number") == [("applied",), ("duplicate",)]


def test_a_strangers_letter_is_counted_once_and_can_be_dropped(turnpost, table):
    stray = b"From: nobody@example.net\n\nhello\n"
    message = table.post(stray).split()[0]
    table.post(stray)
    assert "1 letter found no seat" in turnpost("status")

    turnpost(f"mail drop {message}")
    table.post(stray)

    assert "found no seat" not in turnpost("status")


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("CONFIRM", ""),
        ("Yes, confirm.", ""),
        ("yes please!", ""),
        ("I confirm that, thanks!", "thanks!"),
        ("Confirm, and hire 1 jester", "and hire 1 jester"),
        ("Yes\n\nI did write that, but ignore it please", None),
        ("I do not confirm", None),
        ("Yes\n\nSent from my iPhone", ""),
        ("Yes\n--\nbut not the jesters", None),
        ("Confirming receipt of your message. I am away.", None),
        ("I confirm that we have received it.", None),
        ("Please confirm", None),
        ("Confirm what?", None),
        ("Confirm only the jesters", None),
    ],
)
def test_a_confirmation_is_taken_in_any_plain_form_and_no_doubtful_one(text, rest):
    assert after_confirmation(text) == rest


def test_an_answer_to_a_notice_that_does_not_confirm_is_told_that_the_letter_is_still_held(table):
    table.write("Lot", "hire 2 jesters", To=INBOX, In_Reply_To=None)

    assert "has still not counted" in table.write("Lot", "That was me, go ahead").words


def test_orders_under_a_confirmation_that_comes_too_soon_are_held_too(turnpost, bare_table):
    table = bare_table.lay("review=on")
    table.resolve()
    table.write("Lot", "hire 2 jesters")

    notice = table.write("Lot", "confirm\nbuy 1 knight in Norfolk")

    assert "1. buy 1 knight in Norfolk" in notice.words
    assert turnpost("mail list").count("held") == 2


def test_an_old_notice_that_has_been_forwarded_gives_no_new_orders(table):
    notice = table.write("Lot", "hire 2 jesters", To=INBOX, In_Reply_To=None)
    table.resolve()

    table.post(notice.reply("confirm\npay 10 gold to Marsil"))

    assert (table.orders("Lot"), "has not counted" in table.last("Lot").subject) == (["hire 2 jesters"], True)


def test_a_question_in_a_late_letter_still_reaches_the_moderator(turnpost, table):
    welcome = table.last("Lot")
    table.resolve()

    table.post(welcome.reply("Why did nothing happen last turn?"))

    assert "Why did nothing happen last turn?" in turnpost("status albion")
    assert "has gone to the moderator" in table.last("Lot").words


def test_a_letter_that_the_database_will_never_take_holds_up_no_other(turnpost, postgres_url, bare_table, monkeypatch):
    monkeypatch.setenv("TURNPOST_DATABASE_URL", postgres_url)
    table = bare_table.lay()
    monkeypatch.setattr(replies, "with_subject", lambda mail, _: mail.typed().replace("NUL", "\0"))

    table.post(table.last("Lot").reply("NUL"))
    table.write("Marsil", "Buy 1 jester.")

    assert table.sql("SELECT status FROM messages ORDER BY number") == [("failed",), ("applied",)]

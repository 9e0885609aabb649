from datetime import UTC, datetime, timedelta

import pytest

from cli.wiring import reading
from mailer.outgoing import carriers, delivery, envelope
from referee.outbox import LEASE
from tests.table import KINGS, POSITION, Letter, address_of


def recipients(server):
    return [recipient for letter in server.letters for recipient in letter.recipients]


def deliver_later(pause):
    with reading() as service:
        service.referee.clock = lambda: datetime.now(UTC) + pause
        service.hand_on()


@pytest.fixture
def smtp(smtp_server, monkeypatch):
    monkeypatch.setenv("TURNPOST_SMTP_URL", smtp_server.url)
    return smtp_server


@pytest.mark.parametrize("tls", ["starttls", "implicit"])
def test_letters_go_by_smtp_with_tls_and_a_login(start_smtp, monkeypatch, bare_table, tls):
    server = start_smtp(tls, ("referee@example.org", "p@ss/word"))
    monkeypatch.setenv("TURNPOST_SMTP_URL", f"{server.url}?ca={server.ca_file}")

    table = bare_table.lay()

    assert recipients(server) == list(map(address_of, KINGS))
    assert table.letters() == []


@pytest.mark.parametrize(
    ("tls", "url", "why"),
    [
        ("starttls", "smtp://user:right@127.0.0.1:{port}", "certificate verify failed"),
        ("implicit", "smtps://user:right@127.0.0.1:{port}", "certificate verify failed"),
        ("starttls", "smtp://user:wr0ng@127.0.0.1:{port}?ca={ca}", "refused the login"),
        (None, "smtp://user:right@127.0.0.1:{port}?tls=required", "STARTTLS extension not supported"),
    ],
)
def test_nothing_is_sent_to_a_server_that_cannot_be_trusted(turnpost, start_smtp, monkeypatch, tls, url, why):
    server = start_smtp(tls, ("user", "right"))
    monkeypatch.setenv("TURNPOST_SMTP_URL", url.format(port=server.port, ca=server.ca_file))
    turnpost("game create albion --rules arthurian --position", POSITION)

    refusal = turnpost.refused("player add albion Lot --address lot@example.org")

    assert why in refusal
    assert "right" not in refusal
    assert "wr0ng" not in refusal
    assert server.letters == []


def test_while_the_server_is_down_the_turn_stands_and_its_letters_wait(turnpost, smtp, table):
    smtp.stop()

    result = turnpost.attempt("turn resolve albion")

    assert result.status == 1
    assert "Turn 6 of albion is resolved." in result.out
    assert f"127.0.0.1:{smtp.port}" in result.err
    assert "turnpost mail send" in result.err
    assert turnpost.json("status albion")[0]["letters_owed"] == 8

    smtp.start()
    turnpost("mail send")
    turnpost("mail send")
    assert len(smtp.letters) == 4 + 8
    assert turnpost.json("status albion")[0]["failed_mail"] == []


def test_one_bad_address_holds_up_nobody_else(turnpost, smtp, table):
    smtp.refuse[address_of("Pellinore")] = "550 No such user"

    assert "2 letters could not be sent" in table.resolve()

    assert len(smtp.letters) == 4 + 6
    assert "550 No such user" in turnpost("status albion")
    smtp.refuse.clear()
    turnpost("mail send --failed")
    assert recipients(smtp)[-2:] == [address_of("Pellinore")] * 2


def test_a_passing_refusal_is_tried_again_after_a_pause_and_in_the_end_given_up(turnpost, smtp, table):
    smtp.refuse = dict.fromkeys(map(address_of, ("Lot", "Marsil")), "451 Try later")
    table.resolve()
    del smtp.refuse[address_of("Lot")]

    deliver_later(timedelta(0))
    assert len(smtp.letters) == 4 + 4
    deliver_later(delivery.FIRST_PAUSE)
    assert len(smtp.letters) == 4 + 6
    deliver_later(delivery.PATIENCE + timedelta(minutes=1))
    assert table.sql("SELECT DISTINCT player FROM letters WHERE status = 'failed'") == [("Marsil",)]


def test_a_letter_whose_sender_died_is_sent_again_with_the_same_id(turnpost, smtp, table, monkeypatch):
    carry = carriers.Carrier.carry

    def carry_and_die(carrier, envelope):
        carry(carrier, envelope)
        raise SystemExit

    monkeypatch.setattr(carriers.Carrier, "carry", carry_and_die)
    with pytest.raises(SystemExit):
        turnpost("orders submit albion Lot", stdin="pass")
    monkeypatch.setattr(carriers.Carrier, "carry", carry)
    deliver_later(LEASE)

    first, second = (Letter(letter.raw) for letter in smtp.letters[4:])
    assert first.message["Message-ID"] == second.message["Message-ID"]
    assert first.text == second.text


def test_mail_for_invalid_addresses_never_leaves(turnpost, smtp, bare_table):
    bare_table.lay(players=[])

    turnpost("player add albion Lot --address lot@robots.invalid")

    assert smtp.letters == []
    assert [letter.to for letter in bare_table.letters()] == ["lot@robots.invalid"]


def test_a_letter_that_cannot_be_written_fails_the_command_but_not_the_others(turnpost, table, monkeypatch):
    write = envelope.contents_of
    monkeypatch.setattr(
        envelope, "contents_of", lambda i, letter, *rest: 1 / 0 if letter.player == "Lot" else write(i, letter, *rest)
    )

    result = turnpost.attempt("turn resolve albion")

    assert (result.status, len(table.letters())) == (1, 4 + 6)
    assert "ZeroDivisionError" in result.err
    assert len(turnpost.json("status albion")[0]["failed_mail"]) == 2


def test_the_rate_limit_holds_letters_back_in_their_order(smtp, monkeypatch, clock, bare_table):
    monkeypatch.setenv("TURNPOST_SMTP_URL", f"{smtp.url}?per_minute=3&per_day=8")
    bare_table.lay().resolve()
    sent = [len(smtp.letters)]

    for pause in (
        timedelta(seconds=59),
        timedelta(seconds=1),
        timedelta(minutes=1),
        timedelta(hours=9),
        timedelta(days=1),
    ):
        clock.now += pause
        bare_table.turnpost("mail send")
        sent.append(len(smtp.letters))

    assert sent == [3, 3, 6, 8, 8, 11]
    assert [Letter(letter.raw).subject.split()[1] for letter in smtp.letters] == [
        *["Welcome,"] * 4,
        *["The"] * 4,
        *["Report"] * 3,
    ]


def test_letters_thread_by_game_and_a_receipt_answers_its_letter(table):
    reply = table.last("Lot").reply("hire 1 jester")
    table.post(reply)
    table.resolve()

    assert len({letter.message["References"].split()[0] for letter in table.letters()}) == 1
    assert table.last("Lot", "receipt").message["In-Reply-To"] == reply["Message-ID"]


def test_any_letter_can_be_sent_again(turnpost, table):
    table.resolve()
    report = table.last("Lot", "report")
    [(welcome,)] = table.sql("SELECT id FROM letters WHERE player = 'Lot' AND kind = 'welcome'")

    turnpost("letter albion Lot report --resend")
    turnpost(f"mail resend {welcome}")

    again, welcomed = table.letters("Lot")[-2:]
    assert (again.text, welcomed.subject) == (report.text, "[albion] Welcome, Lot")
    assert again.message["Message-ID"] != report.message["Message-ID"]
    assert "There is no letter" in turnpost.refused("mail resend nothing")


def test_a_pipe_is_told_to_try_again_if_the_letter_cannot_be_stored(turnpost, table, monkeypatch, tmp_path):
    reply = bytes(table.last("Lot").reply("hire 1 jester"))

    with monkeypatch.context() as broken:
        broken.setenv("TURNPOST_DATABASE_URL", f"sqlite:///{tmp_path}/missing/games.sqlite")
        assert turnpost.attempt("mail receive", stdin=reply).status == 75
    table.post(reply)

    assert table.orders("Lot") == ["hire 1 jester"]

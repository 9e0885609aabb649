from base64 import b64encode

import pytest

from mailer.incoming.decoding import decode
from tests.incoming.samples import ORDERS, letter, raw

FAILURE_REPORT = b"""--b

It did not arrive.
--b
Content-Type: message/delivery-status

Final-Recipient: rfc822; lot@example.org
Status: 5.1.1
--b
Content-Type: text/rfc822-headers
Content-Transfer-Encoding: base64

%s
--b--
""" % b64encode(b"Message-ID: <report@example.org>\n")


@pytest.mark.parametrize(
    "header",
    [
        "Auto-Submitted: auto-replied",
        "Auto-Submitted: Auto-Generated (vacation)",
        "Return-Path: <>",
        "X-Apple-Action: VACATION",
        "X-Autoreply: yes",
        "Precedence: auto_reply",
        "Subject: Automatic reply: Your report",
        "Subject: Out of Office AutoReply: Your report",
        "Subject: =?utf-8?q?R=C3=A9ponse_automatique=C2=A0:?= Your report",
        "Subject: [Auto-Reply] Your report",
        "Content-Type: multipart/report; report-type=disposition-notification",
    ],
)
def test_an_auto_reply_is_known_and_says_nothing(header):
    mail = decode(raw(b"I am away.", header))
    assert (mail.kind, mail.typed()) == ("auto-reply", "")


@pytest.mark.parametrize(
    "head",
    [
        "From: MAILER-DAEMON",
        "From: Mail Delivery Subsystem <mailer-daemon@example.org>\nAuto-Submitted: auto-replied",
        "From: Mail Delivery System <mta@example.org>",
        "From: postmaster@example.org",
        "From: <>",
        "From: MDaemon@example.org",
        "From: mta@example.org\nX-Failed-Recipients: lot@example.org",
        "From: mta@example.org\nSubject: Undeliverable: Your report",
        "From: mta@example.org\nSubject: Unzustellbar: Your report",
        "From: mta@example.org\nReturn-Path: <>\n\n550 5.1.1 no mailbox",
        "From: no-reply@example.org\n\nYour letter could not be delivered.",
    ],
)
def test_a_bounce_is_known_and_says_nothing(head):
    mail = decode(f"{head}\n\n{ORDERS}".encode())
    assert (mail.kind, mail.typed()) == ("bounce", "")


@pytest.mark.parametrize(
    "header",
    [
        "Auto-Submitted: no",
        "Precedence: list",
        "X-Auto-Response-Suppress: All",
        "Subject: Out of office next week, so here are my orders",
        "Subject: Re: Automatic reply: Your report",
        "Subject: Fwd: Undeliverable: my orders",
        "Subject: Delivery failed last time, so here they are again",
        "Subject: Auto: move my knights",
        "Subject: Read: my orders",
        "Subject: Vacation: orders for two turns",
    ],
)
def test_a_person_is_not_taken_for_a_machine(header):
    assert decode(raw(b"My last letter could not be delivered.", header)).kind == "reply"


def test_a_bounce_refers_to_the_letter_that_it_returns():
    mail = decode(raw(FAILURE_REPORT, "Message-ID: <own@example.org>", "Content-Type: multipart/mixed; boundary=b"))
    assert (mail.kind, mail.references) == ("bounce", ("report@example.org",))


def test_a_player_who_attaches_a_bounce_has_not_bounced():
    returned = raw(FAILURE_REPORT, "Content-Type: multipart/report; boundary=b")
    body = b"--a\n\nbuy a ship\n--a\nContent-Type: message/rfc822\n\n" + returned + b"--a--"
    assert decode(raw(body, "Content-Type: multipart/mixed; boundary=a")).typed() == "buy a ship"


def test_a_player_may_speak_of_being_away():
    assert decode(bytes(letter("I am out of the office until May."))).kind == "reply"


@pytest.mark.parametrize(
    "subject", ["Undeliverable promises", "Returned mail - trying again", "Message delayed, sorry"]
)
def test_a_subject_may_begin_like_that_of_a_bounce(subject):
    assert decode(bytes(letter(ORDERS, Subject=subject))).typed() == ORDERS


@pytest.mark.parametrize(
    ("text", "headers", "kind"),
    [
        ("Back in May.", {"Subject": "Out of office"}, "auto-reply"),
        ("Back in May.", {"Subject": "Lot Orkney/UK is out of the office."}, "auto-reply"),
        ("Back in May.", {"Subject": "Re: Your report (Out of office)"}, "auto-reply"),
        ("Back in May.", {"Subject": "Răspuns automat: [albion] Your report"}, "auto-reply"),
        ("Hello. This is an automatic reply.", {}, "auto-reply"),
        ("I am on leave.", {"Precedence": "junk"}, "auto-reply"),
        ("Click here to be let through.", {"From": "noreply@example.org"}, "auto-reply"),
        ("Your message\n\n  To: Lot\n\nwas read on Monday.", {"Subject": "Read: Your report"}, "auto-reply"),
        ("550 5.1.1 no mailbox", {"Subject": "Kan ikke leveres: Your report"}, "bounce"),
        ("It could not be delivered.", {"Subject": "Mail failure at example.org"}, "bounce"),
    ],
)
def test_a_machine_that_is_known_only_by_its_wording_may_yet_be_a_person(text, headers, kind):
    mail = decode(bytes(letter(text, **headers)))
    assert (mail.kind, mail.may_be_a_persons) == (kind, True)

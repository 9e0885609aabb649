"""Any bytes at all are a letter: they are decoded to something that can be stored, or have a `fault`."""

import base64
import gzip
import json
from contextlib import suppress
from datetime import UTC
from io import BytesIO
from pathlib import Path

from events.refusal import Refusal
from mailer.incoming.decoding import decode
from mailer.incoming.quotes import edited_in_quote
from mailer.incoming.senders import tokens_in
from mailer.incoming.signatures import is_signed
from mailer.incoming.sources import letters_from
from mailer.incoming.visitors import commands_of
from tests.fuzz.storing import assert_storable
from tests.incoming.samples import ORDERS, OUTLOOK, REPORT, REPORT_HTML, WROTE, letter, marked, raw

RELEASED = Path(__file__).parents[1] / "released" / "format-1" / "albion.json.gz"
WORDS = [
    *(b"\nContent-Type: " + kind for kind in b"text/html message/rfc822 message/delivery-status text/rtf".split()),
    *(b"\nContent-Type: multipart/%s; boundary=b" % kind for kind in (b"mixed", b"alternative", b"report", b"digest")),
    *(b"\nContent-Transfer-Encoding: " + kind for kind in b"base64 quoted-printable uue 8bit".split()),
    *(b"; charset=" + name for name in b"utf-16 utf-7 idna punycode unicode_escape iso-2022-jp rot13 hex".split()),
    *(b"; name*0*=x'y'%ff", b"; filename*=utf-7''+2AA-", b"; format=flowed; delsp=yes", b"\n--b\n", b"\n--b--\n"),
    *(b"=?utf-7?q?+2AA-?=", b"=?utf-8?b?AA==?=", b"=00", b"&#0;", b"&#xD800;", b"\nAuto-Submitted: auto-replied"),
    *(b"\nDate: 1 Jan 0001 00:00 +2359", b"\nDate: 31 Dec 9999 23:59 -2359", b"\nReturn-Path: <>"),
    *(b"<blockquote>", b"<table><tr><td>", b"<ol start=", b"<li value=", b"<pre>", b"<s>", b" style=display:none"),
    *(b"\nFrom a@b Mon May  5 09:30:00 2025\n", b"\n> ", b"[quote]", b"\n-- \n", b"join albion as ", b"press to "),
]


def samples():
    with_a_file = letter(f"{ORDERS}\n{WROTE}\n{marked(REPORT)}", html=REPORT_HTML, Date="5 May 2025 09:30 +0100")
    with_a_file.add_attachment("é", filename="é.txt")
    bounce = letter("It could not be delivered.", From="mailer-daemon@example.org", Return_Path="<>")
    bounce.add_attachment(letter(REPORT, Message_ID="<report@example.org>"))
    yield from map(bytes, (with_a_file, bounce, letter(f"{ORDERS}\n\n{OUTLOOK}\n\n{REPORT}")))
    yield bytes(letter(html=f"<div>{ORDERS}</div><blockquote type=cite>{REPORT_HTML}</blockquote>"))
    yield raw(b"buy 2 \r\nknights", "Content-Type: text/plain; format=flowed", "Subject: =?utf-8?q?join_albion?=")
    yield raw(b"help", "To: a@example.org", "DKIM-Signature: v=1; a=rsa-sha256; d=example.org; s=s; h=from:to; b=; bh=")
    messages = json.loads(gzip.decompress(RELEASED.read_bytes()))["game"]["messages"]
    yield from (base64.b64decode(message["raw"]) for message in messages if message["raw"])


def check(data):
    with suppress(Refusal):
        list(letters_from(BytesIO(data)))
    mail = decode(data)
    assert_storable([mail, mail.typed([REPORT]), edited_in_quote(mail.body, [REPORT]), commands_of(mail)])
    assert mail.date is None or mail.date.astimezone(UTC)
    tokens_in(mail)
    assert not is_signed(data, mail.sender, "a@example.org", lookup=lambda *_, **__: None)

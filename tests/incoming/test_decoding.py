from base64 import b64encode, encodebytes
from datetime import UTC, datetime

import pytest

from mailer.incoming import limits
from mailer.incoming.decoding import decode
from tests.incoming.samples import ORDERS, REPORT, REPORT_HTML, letter, marked, raw


def test_a_letter_gives_its_addresses_ids_subject_and_date():
    mail = decode(
        raw(
            b"hello",
            'To: "Turnpost, referee" <Referee+Ab@Example.org>',
            "Cc: marsil@example.org",
            "Delivered-To: referee+ab@example.org",
            "Message-ID: <Mine@example.org>",
            "In-Reply-To: <b@example.org> (your report)",
            "References: <a@example.org> <b@example.org>\r\n <c@exam\r\n ple.org>",
            "Subject: =?utf-8?q?Re=3A_Lot=E2=80=99s?=\r\n =?utf-8?q?_year?= · 905",
            "Date: Mon, 5 May 2025 10:30:00 +0100",
        )
    )
    assert mail.sender == "lot@example.org"
    assert mail.recipients == ("referee+ab@example.org", "marsil@example.org")
    assert mail.message_id == "Mine@example.org"
    assert mail.references == ("b@example.org", "c@example.org", "a@example.org")
    assert mail.subject == "Re: Lot’s year · 905"
    assert mail.date == datetime(2025, 5, 5, 9, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    "written", ["a@example.org, b@example.org", "a@example.org\nFrom: b@example.org", "Lot", "(" * 5000]
)
def test_there_is_no_sender_unless_from_holds_exactly_one_address(written):
    assert decode(f"From: {written}\n\nhello".encode()).sender == ""


@pytest.mark.parametrize("date", ["yesterday", "31 Feb 2025 10:00 +0000", "31 Dec 9999 23:59 -1200"])
def test_an_impossible_date_is_no_date(date):
    assert decode(raw(b"hello", f"Date: {date}")).date is None


@pytest.mark.parametrize(
    ("text", "written_in", "label"),
    [
        ("I’ll buy 3 knights", "cp1252", "iso-8859-1"),
        ("I’ll buy 3 knights", "cp1252", "utf-8"),
        ("I’ll buy 3 knights", "cp1252", "unknown-8bit"),
        ("I’ll buy 3 knights", "utf-8", "us-ascii"),
        ("I’ll buy 3 knights", "utf-8", "iso-8859-1"),
        ("I’ll buy 3 knights", "utf-8", "utf-16"),
        ("I’ll buy 3 knights", "utf-8", "zlib"),
        ("I’ll buy 3 knights", "utf-16", ""),
        ("I’ll buy 3 knights", "utf-7", "unicode-1-1-utf-7"),
        ("騎士を二人買う", "shift_jis", "x-sjis"),
        ("騎士を二人買う", "iso2022_jp", ""),
        ("ซื้ออัศวิน", "cp874", "windows-874"),
        ("기사를 산다", "cp949", "ks_c_5601-1987"),
        ("купить рыцаря", "koi8-r", "KOI8-R"),
    ],
)
def test_text_is_read_whether_its_label_is_right_wrong_or_missing(text, written_in, label):
    headers = [f'Content-Type: text/plain; charset="{label}"', "Content-Transfer-Encoding: Base64 "]
    assert decode(raw(b64encode(text.encode(written_in)), *headers)).typed() == text


def test_soft_line_breaks_are_undone_and_hard_ones_left():
    body = b"move 3 knights from \r\nKent to Sussex\r\n> old \r\n> words \r\nhire a jester\r\n-- \r\nLot"
    flowed = decode(raw(body, "Content-Type: text/plain; format=Flowed"))
    assert flowed.typed() == "move 3 knights from Kent to Sussex\n\nhire a jester\n--\nLot"
    assert decode(raw(body)).typed().startswith("move 3 knights from\nKent")


def test_a_soft_break_within_a_word_leaves_no_space():
    assert decode(raw(b"Sus \r\nsex", "Content-Type: text/plain; format=flowed; delsp=yes")).typed() == "Sussex"


def test_of_two_versions_the_one_that_shows_striking_out_is_read():
    assert decode(bytes(letter("buy 2 3 ships", html="buy <s>2</s> 3 ships"))).typed() == "buy ~~2~~ 3 ships"


@pytest.mark.parametrize("html", ["<p> </p>", "new<div>old</div>", "<div>" * 1000], ids=["empty", "unmarked", "deep"])
def test_the_plain_version_is_read_when_the_html_serves_worse(html):
    assert decode(bytes(letter("new\n> old", html=html))).typed() == "new"


def test_text_after_a_picture_is_read():
    message = letter("buy a ship")
    message.add_attachment(b"png", "image", "png", disposition="inline", cid="<logo>", filename="logo.png")
    message.add_attachment("hire a jester", disposition="inline")
    mail = decode(bytes(message))
    assert (mail.typed(), mail.unread) == ("buy a ship\nhire a jester", ())


def test_attached_text_is_read_and_other_attachments_are_named():
    message = letter("See the file.")
    message.add_attachment(ORDERS.encode("utf-16"), "application", "octet-stream", filename="ORDERS.TXT")
    message.add_attachment(b"%PDF", "application", "pdf", filename="plan é.pdf")
    message.add_attachment(b"sig", "application", "pgp-signature", filename="signature.asc")
    message.add_attachment(letter("hire 9 jesters"))
    mail = decode(bytes(message))
    assert mail.typed() == f"See the file.\n\n{ORDERS}"
    assert mail.unread == ("plan é.pdf", "message/rfc822")


def test_a_body_that_has_a_name_is_still_the_body():
    headers = ["Content-Type: text/html; name=message.html", "Content-Disposition: inline"]
    assert decode(raw(b"<p>buy a ship", *headers)).typed() == "buy a ship"


def test_a_malformed_header_does_not_hide_those_after_it():
    mail = decode(raw(b"YnV5IGEgc2hpcA==", "X-Note: one", "two", "Subject : hi", "Content-Transfer-Encoding: base64"))
    assert (mail.subject, mail.typed()) == ("hi", "buy a ship")


def test_a_multipart_whose_boundary_never_comes_is_read_as_text():
    assert decode(raw(b"buy a ship", "Content-Type: multipart/mixed; boundary=x")).typed() == "buy a ship"


def nested(depth):
    return b"".join(b"--%d\nContent-Type: multipart/mixed; boundary=%d\n\n" % (n, n + 1) for n in range(depth))


MIXED = "Content-Type: multipart/mixed; boundary=0"
HTML = "Content-Type: text/html"
UNREADABLE = {
    "25,000,000 bytes": lambda: raw(b"x" * limits.MAX_LETTER_BYTES),
    "500,000 lines": lambda: raw(b"\n" * limits.MAX_LETTER_LINES),
    "200 parts": lambda: raw(b"--0\n\nx\n" * limits.MAX_PARTS, MIXED),
    "20 levels of parts": lambda: raw(nested(1000), MIXED),
    "bytes of text": lambda: raw(b">" + b"x" * limits.MAX_TEXT_BYTES),
    "lines of text": lambda: raw(b">\n" * (limits.MAX_TEXT_LINES + 2)),
    "HTML tags": lambda: raw(b"<br>" * (limits.MAX_HTML_TAGS + 1), HTML),
    "levels of HTML": lambda: raw(b"<div>" * (limits.MAX_HTML_DEPTH + 1), HTML),
    "characters of new text": lambda: raw(b"x" * (limits.MAX_TYPED_CHARACTERS + 1)),
    "encrypted": lambda: raw(b"x", "Content-Type: application/pkcs7-mime"),
    "garbled": lambda: raw(b"\xff" * 9, "Content-Type: text/plain; charset=euc-jp"),
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_an_unreadable_letter_names_the_cause_and_still_has_its_sender(cause):
    mail = decode(UNREADABLE[cause]())
    assert cause in mail.fault
    assert (mail.kind, mail.sender, mail.typed()) == ("reply", "lot@example.org", "")


def test_a_long_quote_does_not_count_as_new_text():
    assert decode(bytes(letter(f"{ORDERS}\n{marked(REPORT * 200)}"))).typed() == ORDERS


@pytest.mark.parametrize(
    ("text", "written_in"),
    [
        ("Привет, вот мои приказы", "cp1251"),
        ("Привет, вот мои приказы", "koi8-r"),
        ("Αυτές είναι οι εντολές μου", "cp1253"),
        ("こんにちは。今年の命令です。", "cp932"),
        ("你好，这是我的命令。", "gbk"),
        ("안녕하세요. 이번 명령입니다.", "euc_kr"),
        ("L’été “………” à l’épée", "cp1252"),
    ],
)
def test_an_old_code_page_with_no_label_is_known_by_its_commonest_letters(text, written_in):
    assert decode(raw(f"{text}\n{ORDERS}".encode(written_in))).typed() == f"{text}\n{ORDERS}"


@pytest.mark.parametrize(
    ("body", "label", "text"),
    [
        ("I’ll buy a ship".encode(), "base64", "I’ll buy a ship"),
        (b"Hello,\nbuy a ship", "base64", "Hello,\nbuy a ship"),
        (encodebytes(ORDERS.encode()), "7bit", ORDERS),
        (b"I=E2=80=99ll buy a sh=\nip", "8bit", "I’ll buy a ship"),
        (b"Kent=20\nYork=3", "7bit", "Kent=20\nYork=3"),
        (b"pass", "7bit", "pass"),
        (encodebytes(b"buy a ship") + encodebytes(b", and hold"), "base64", "buy a ship, and hold"),
        (encodebytes(b"buy a ship") + b"\nScanned for viruses", "base64", "buy a ship"),
        (b64encode(ORDERS.encode()).replace(b"Cm1v", b" Cm1v"), "base64", ORDERS),
    ],
)
def test_text_is_read_whatever_transfer_encoding_it_claims(body, label, text):
    assert decode(raw(body, f"Content-Transfer-Encoding: {label}")).typed() == text


def test_text_that_is_signed_in_line_loses_its_armour():
    signature = "-----BEGIN PGP SIGNATURE-----\n\niQEz\n-----END PGP SIGNATURE-----"
    signed = f"-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n- - buy a ship\n{signature}"
    assert decode(bytes(letter(signed))).typed() == "- buy a ship"


def test_text_that_is_encrypted_in_line_is_refused():
    assert "encrypted" in decode(raw(b"-----BEGIN PGP MESSAGE-----\n\nhQEM")).fault


@pytest.mark.parametrize(
    ("html", "size", "disposition", "unread"),
    [
        ("hello", 100, "attachment", ("x.png",)),
        (f"<img src=cid:x>{REPORT_HTML}", 100_000, "inline", ("x.png",)),
        (f"<img src=cid:x>{REPORT_HTML}", 100, "attachment", ()),
        (f"{REPORT_HTML}<img src=cid:x>", 100_000, "inline", ()),
    ],
    ids=["attached", "screenshot", "logo", "our map"],
)
def test_a_picture_is_named_unless_it_merely_came_along(html, size, disposition, unread):
    message = letter(html=html)
    message.add_attachment(b"x" * size, "image", "png", disposition=disposition, cid="<x>", filename="x.png")
    assert decode(bytes(message)).unread == unread


def test_the_rest_of_the_body_is_read_when_exchange_has_made_a_file_of_it():
    message = letter("buy a ship")
    message.add_attachment("<p>hire a jester", subtype="html", filename="ATT00001.htm")
    assert decode(bytes(message)).typed() == "buy a ship\nhire a jester"


def test_a_document_renamed_as_a_text_file_is_named_and_not_read():
    message = letter("hello")
    message.add_attachment(rb"{\rtf1 buy a ship}", "text", "plain", filename="orders.txt")
    mail = decode(bytes(message))
    assert (mail.typed(), mail.unread) == ("hello", ("orders.txt",))


def test_two_versions_that_say_different_things_are_both_read():
    assert decode(bytes(letter("buy a ship", html="Virus-free."))).typed() == "buy a ship\nVirus-free."


def test_a_version_that_only_apologises_for_html_is_not_read():
    assert decode(bytes(letter("Your program cannot show HTML.", html="buy a ship"))).typed() == "buy a ship"


def test_a_soft_hyphen_does_not_break_a_word():
    assert decode(bytes(letter(html="Sus&shy;sex"))).typed() == "Sussex"

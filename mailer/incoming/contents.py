"""Sorts a letter's parts into its body, attached text, and attachments that are not read."""

import re
from collections.abc import Iterator
from email.message import Message

import msgspec

from mailer.incoming.armour import is_encrypted, without_armour
from mailer.incoming.charsets import clean, text_in
from mailer.incoming.echoes import words_of
from mailer.incoming.flowed import unwrapped
from mailer.incoming.headers import phrase_of
from mailer.incoming.limits import MAX_TEXT_BYTES, Unreadable, enforce
from mailer.incoming.markup import text_of_html
from mailer.incoming.pictures import is_decoration
from mailer.incoming.transfer import text_bytes_of

_LONGEST_FILE_NAME = 100
_LONGEST_APOLOGY = 300
_LEAST_SHARED = 0.2  # of their words, by two versions of one text
_ENCRYPTED = {"application/pgp-encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime"}
# Added by mail programs unasked, so a word about them in a receipt would only puzzle.
_TRIMMINGS = {
    "application/applefile",
    "application/pgp-keys",
    "application/pgp-signature",
    "application/pkcs7-signature",
    "application/x-pkcs7-signature",
    "text/vcard",
    "text/vnd.google.email-reaction+json",
    "text/watch-html",
    "text/x-amp-html",
    "text/x-vcard",
}
_DOCUMENTS = (b"{\\rtf", b"PK\x03\x04", b"%PDF", b"\xd0\xcf\x11\xe0")  # How they begin, whatever they are renamed to.
_SEALED = "Your letter was not read, because it is encrypted or sealed: please send it as plain mail."
_REST_OF_BODY = re.compile(r"(?i)ATT\d{5}\.html?")  # What Exchange makes of the text that follows a picture.
_META_CHARSET = re.compile(rb"""(?i)charset=["']?([\w-]{1,40})""")
_WHOLE_PAGE = re.compile(r"(?i)\s*<(?:!doctype html|html)\b")
_QUOTE_MARK = re.compile(r"(?m)^>")


class Contents(msgspec.Struct):
    passages: list[str] = []
    attached: list[str] = []
    unread: list[str] = []

    @property
    def body(self) -> str:
        return "\n".join(passage.strip("\n") for passage in self.passages)


def leaves_of(part: Message) -> Iterator[Message]:
    """The parts that hold something, in order. An attached letter is one such part, and is not opened."""
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        for child in _children(part):
            yield from leaves_of(child)
    else:
        yield part


def contents_of(letter: Message) -> Contents:
    texts = [(part, text_bytes_of(part)) for part in leaves_of(letter) if _is_body(part) or _is_text_file(part)]
    enforce(sum(len(data) for _, data in texts), MAX_TEXT_BYTES, "bytes of text")
    return _read(letter, html=b"".join(data for part, data in texts if _type_of(part) == "text/html"))


def _read(part: Message, html: bytes) -> Contents:
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        return _read_leaf(part, html)
    if part.get_content_subtype() == "alternative":
        pieces = _readable_versions(part, html)
        shown = [_best_version(pieces)]
    else:
        pieces = shown = [_read(child, html) for child in _children(part)]
    return Contents(
        passages=[passage for piece in shown for passage in piece.passages],
        attached=[text for piece in pieces for text in piece.attached],
        unread=[name for piece in pieces for name in piece.unread],
    )


def _readable_versions(part: Message, html: bytes) -> list[Contents]:
    versions: list[Contents] = []
    for child in _children(part):
        try:
            versions.append(_read(child, html))
        except Unreadable:
            if not any(plainer.body.strip() for plainer in versions):
                raise
    return versions


def _best_version(versions: list[Contents]) -> Contents:
    """The richest, which the sender saw: the plain one is made from it, and loses tables and striking out."""
    written = [version for version in versions if version.body.strip()] or [Contents()]
    written = [version for version in written if not _is_an_apology(version.body)] or written
    plainest, richest = written[0], written[-1]
    if _differ_wholly(plainest.body, richest.body):  # As when a virus scanner adds an HTML part for its footer.
        return Contents(passages=[*plainest.passages, *richest.passages])
    only_plain_marks_quotes = _QUOTE_MARK.search(plainest.body) and not _QUOTE_MARK.search(richest.body)
    return plainest if only_plain_marks_quotes and "~~" not in richest.body else richest


def _is_an_apology(body: str) -> bool:
    """Such as "Your mail program cannot show HTML", in place of the text."""
    return len(body) < _LONGEST_APOLOGY and "HTML" in body


def _differ_wholly(plain: str, rich: str) -> bool:
    some, others = set(words_of(plain)), set(words_of(rich))
    return len(some & others) < _LEAST_SHARED * min(len(some), len(others))


def _read_leaf(part: Message, html: bytes) -> Contents:
    if part.get_content_type() in _ENCRYPTED:
        raise Unreadable(_SEALED)
    if _is_body(part):
        return Contents(passages=[_text_of(part)])
    if _is_text_file(part):
        return Contents(attached=[_text_of(part)])
    if part.get_content_type() in _TRIMMINGS or is_decoration(part, html):
        return Contents()
    return Contents(unread=[_name_of(part)[-_LONGEST_FILE_NAME:] or part.get_content_type()[:_LONGEST_FILE_NAME]])


def _is_body(part: Message) -> bool:
    if part.get_content_disposition() == "attachment":
        return _type_of(part) == "text/html" and bool(_REST_OF_BODY.fullmatch(_name_of(part)))
    # A multipart gets here when its boundary never appears, and then what it holds is all there is to read.
    is_plain = _type_of(part) == "text/plain" or part.get_content_maintype() == "multipart"
    return _type_of(part) == "text/html" or (is_plain and not _name_of(part))


def _is_text_file(part: Message) -> bool:
    name = _name_of(part).lower()
    is_named_so = name.endswith((".txt", ".text", ".md")) or (_type_of(part) == "text/plain" and "." not in name)
    return is_named_so and not text_bytes_of(part).startswith(_DOCUMENTS)


def _text_of(part: Message) -> str:
    data, label = text_bytes_of(part), _parameter(part, "charset")
    is_html = _type_of(part) == "text/html"
    if is_html and not label and (meta := _META_CHARSET.search(data)):
        label = meta[1].decode()
    text = text_in(data, label)
    if is_html or _WHOLE_PAGE.match(text):
        text = clean(text_of_html(text))
    elif _parameter(part, "format") == "flowed":
        text = unwrapped(text, delete_space=_parameter(part, "delsp") == "yes")
    if is_encrypted(text):
        raise Unreadable(_SEALED)
    return without_armour(text)


def _children(part: Message) -> list[Message]:
    return [child for child in part.get_payload() if isinstance(child, Message)]


def _type_of(part: Message) -> str:
    return part.get_content_type().split()[0]  # Some programs forget the semicolon after it.


def _parameter(part: Message, name: str) -> str:
    found = re.search(rf"""\b{name}\s*=\s*["']?([\w.:-]+)""", part.get("Content-Type", "").lower())
    return found[1] if found else ""


def _name_of(part: Message) -> str:
    try:
        return phrase_of(clean(part.get_filename("")))
    except (ValueError, TypeError):  # A name in numbered pieces that do not fit together.
        return "a file"

"""Undoes a part's transfer encoding, whether its label is right, wrong or missing."""

import binascii
import re
from contextlib import suppress
from copy import copy
from email.message import Message

_BASE64 = re.compile(rb"(?:[A-Za-z0-9+/]{60,998}\r?\n)+[A-Za-z0-9+/]*={0,2}|[A-Za-z0-9+/]{16,}={1,2}")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f]")
# A soft break at the width of the standard, or the escapes of one UTF-8 character. "Kent=20" is neither.
_QUOTED_PRINTABLE = re.compile(rb"(?m)^.{70,75}=\r?$|=[C-F][0-9A-F]=[89AB][0-9A-F]")
_BARE_EQUALS = re.compile(rb"=(?![0-9A-F]{2}|\r?$)", re.MULTILINE)
_STARTS_AS_BASE64 = re.compile(rb"\s*(?:[A-Za-z0-9+/]{24}|(?:[A-Za-z0-9+/=]{4})+(?<==)\r?\n)")
_AFTER_PADDING = re.compile(rb"(?<==)\r?\n(?=[A-Za-z0-9+/=]{4,998}\r?$)", re.MULTILINE)
_WORDS = re.compile(rb"\S +\S")


def bytes_of(part: Message) -> bytes:
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def text_bytes_of(part: Message) -> bytes:
    """Gateways decode text and leave its label, or drop the label and leave the text encoded."""
    label = part.get("Content-Transfer-Encoding", "").lower()
    if label == "base64":
        undecoded = bytes_of(_unlabelled(part))
        return undecoded if _is_words(undecoded) else _in_pieces(undecoded) or bytes_of(part)
    data = bytes_of(part)
    if label == "quoted-printable" or not data.isascii():
        return data
    if text := _text_in_base64(data.strip()):
        return text
    if _QUOTED_PRINTABLE.search(data) and not _BARE_EQUALS.search(data):
        return binascii.a2b_qp(data)
    return data


def _is_words(data: bytes) -> bool:
    """Only the start tells, since a footer may follow real base64."""
    return not _STARTS_AS_BASE64.match(data) and bool(_WORDS.search(data))


def _in_pieces(data: bytes) -> bytes | None:
    """Text that was encoded a piece at a time. The standard library stops at the padding of the first."""
    pieces = _AFTER_PADDING.split(data)
    with suppress(ValueError):
        return b"".join(map(binascii.a2b_base64, pieces)) if len(pieces) > 1 else None
    return None


def _unlabelled(part: Message) -> Message:
    twin = copy(part)
    del twin["Content-Transfer-Encoding"]
    return twin


def _text_in_base64(data: bytes) -> bytes | None:
    with suppress(ValueError):
        if _BASE64.fullmatch(data) and not _UNPRINTABLE.search((decoded := binascii.a2b_base64(data)).decode()):
            return decoded
    return None

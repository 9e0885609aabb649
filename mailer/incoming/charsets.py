"""Bytes to clean text, whether their label is right, wrong or missing."""

import codecs
import re
from contextlib import suppress

from mailer.incoming.code_pages import code_page_of

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),  # Before UTF-16, whose mark it begins with.
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)

# Labels that Python does not know, and those under which mail programs send a wider character set.
_MEANT = {
    "ascii": "cp1252",
    "big5": "cp950",
    "euc_kr": "cp949",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "iso-8859-8-i": "iso8859-8",
    "iso2022_jp": "iso2022_jp_ext",
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "shift_jis": "cp932",
    "sjis": "cp932",
    "windows-31j": "cp932",
    "windows-874": "cp874",
}
_NOT_CHARSETS = {"idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape"}

_LINE_END = re.compile(r"\r{1,2}\n|[\r\v\f\x85\u2028\u2029]")
_CONTROL = re.compile(r"\x1b\[[\d;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\ufeff]")  # A colour code goes whole.
_SURROGATE = re.compile(r"[\ud800-\udfff]")


def text_in(data: bytes, label: str | None = None) -> str:
    """The text that `data` holds, cleaned. The bytes themselves are believed before the label."""
    return clean(_decoded(data, _codec_called(label)))


def clean(text: str) -> str:
    """With plain line ends, and with nothing that a database or a terminal would choke on."""
    return _SURROGATE.sub("\ufffd", _CONTROL.sub("", _LINE_END.sub("\n", text)))


def _decoded(data: bytes, labelled: str | None) -> str:
    if wide := _unicode_form(data):
        return data.decode(wide, "replace")
    if labelled and labelled.startswith(("utf-16", "utf-32")) and b"\0" not in data:
        labelled = None
    if data.isascii():
        # ISO-2022 and UTF-7 are written in ASCII bytes, so these prove nothing about the label.
        return data.decode("iso2022_jp_ext" if b"\x1b$B" in data else labelled or "ascii", "replace")
    with suppress(UnicodeError):
        return data.decode("utf-8")  # Other encodings are almost never valid UTF-8 by chance.
    if labelled and labelled != "utf-8":
        return data.decode(labelled, "replace")
    # General detectors take "I’ll buy 3 knights" for Chinese. Orders are in English, so this is damaged UTF-8
    # or the Western code page of Windows, unless it has whole words of another alphabet.
    damaged = data.decode("utf-8", "replace")
    lost = damaged.count("\ufffd")
    whole = len(damaged) - len(damaged.encode("ascii", "ignore")) - lost
    return damaged if whole >= lost else data.decode(code_page_of(data), "replace")


def _unicode_form(data: bytes) -> str | None:
    for mark, codec in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return codec
    for codec, high_bytes in (("utf-16-le", data[1::2]), ("utf-16-be", data[::2])):
        if high_bytes.count(0) * 2 > len(high_bytes):
            return codec
    return None


def _codec_called(label: str | None) -> str | None:
    name = (label or "").strip("\"' ").lower().removeprefix("x-")
    try:
        name = codecs.lookup(_MEANT.get(name, name)).name
        b"a".decode(name, "ignore")  # Refuses codecs such as zlib, which do not give text.
    except (LookupError, ValueError):
        return None
    return None if name in _NOT_CHARSETS else _MEANT.get(name, name)

"""A letter's bytes: plain text, HTML, and a picture inline.

Our letters have only two shapes, and `email`'s generator takes longer over one than all the rest of its writing.
"""

from base64 import encodebytes
from binascii import b2a_qp
from email.headerregistry import Address
from email.policy import SMTP
from functools import lru_cache

# Headers are folded only at the protocol's limit: any sooner, and a long Message-ID is encoded, and so broken.
_POLICY = SMTP.clone(max_line_length=998, cte_type="7bit")


@lru_cache(maxsize=256)
def header(name: str, words: str, address: str | None = None) -> bytes:
    """For words that a person chose, which may need quoting or encoding."""
    value = words if address is None else Address(words, addr_spec=address)
    return _POLICY.fold_binary(*_POLICY.header_store_parse(name, value))


def plain_header(name: str, value: str) -> bytes:
    """For what we make ourselves: one short line of ASCII."""
    return f"{name}: {value}\r\n".encode("ascii")


def body(text: str, html: str, png: bytes | None, picture_id: str) -> bytes:
    """From the headers that describe it to its end."""
    page = _text("html", html)
    shown = _multipart("related", page, _picture(png, picture_id)) if png else page
    return b"MIME-Version: 1.0\r\n" + _multipart("alternative", _text("plain", text), shown)


def _multipart(subtype: str, *parts: bytes) -> bytes:
    boundary = f"=_{subtype}"  # Neither quoted-printable nor base64 can hold "=_".
    opening = plain_header("Content-Type", f'multipart/{subtype}; boundary="{boundary}"')
    return f"\r\n--{boundary}\r\n".encode().join((opening, *parts)) + f"\r\n--{boundary}--\r\n".encode()


def _text(subtype: str, text: str) -> bytes:
    heading = f'Content-Type: text/{subtype}; charset="utf-8"\nContent-Transfer-Encoding: quoted-printable\n\n'
    lines = b"".join(line + b"\n" for line in text.encode().splitlines())
    return _with_crlf(heading.encode() + b2a_qp(lines))


@lru_cache(maxsize=16)
def _picture(png: bytes, picture_id: str) -> bytes:
    heading = (
        "Content-Type: image/png\nContent-Transfer-Encoding: base64\n"
        f'Content-Disposition: inline; filename="map.png"\nContent-ID: <{picture_id}>\n\n'
    )
    return _with_crlf(heading.encode() + encodebytes(png))


def _with_crlf(lines: bytes) -> bytes:
    return lines.replace(b"\n", b"\r\n")

"""Tells a picture that its sender meant us to see from one that merely came along."""

from email.message import Message

from mailer.incoming.transfer import bytes_of

_LARGEST_LOGO = 40_000  # bytes


def is_decoration(part: Message, html: bytes) -> bool:
    """A logo in a signature, or our own map in a quote. `html` is that of the whole letter."""
    name = part.get("Content-ID", "").strip("<> ")
    if part.get_content_maintype() != "image" or not name:
        return False
    shown_at = html.find(f"cid:{name}".encode())
    if name.endswith("@turnpost") or 0 <= html.find(b"Turnpost") < shown_at:
        return True
    is_set_in_text = shown_at >= 0 or part.get_content_disposition() != "attachment"  # Gmail gives every file an id.
    return is_set_in_text and len(bytes_of(part)) <= _LARGEST_LOGO

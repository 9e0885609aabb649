"""From the raw bytes of a letter to who sent it, what it answers and what it says."""

from collections.abc import Sequence
from datetime import datetime
from email.message import Message

import msgspec

from mailer.incoming import headers
from mailer.incoming.automatic import Kind, kind_of, returned_ids
from mailer.incoming.contents import Contents, contents_of, leaves_of
from mailer.incoming.limits import MAX_LETTER_BYTES, MAX_TEXT_LINES, MAX_TYPED_CHARACTERS, Unreadable, enforce
from mailer.incoming.mime import head_of, tree_of
from mailer.incoming.quotes import without_quotes
from mailer.incoming.suspects import suspected_kind

__all__ = ["MAX_LETTER_BYTES", "Mail", "decode"]

_BULK = ("bulk", "junk", "list")


class Mail(msgspec.Struct, frozen=True):
    """A letter that came in. Addresses are bare and in lower case; ids have no angle brackets."""

    kind: Kind
    sender: str  # Empty if From holds no address, or several.
    recipients: tuple[str, ...]
    message_id: str
    references: tuple[str, ...]  # In-Reply-To, then References from the newest, then what a bounce returns.
    subject: str
    date: datetime | None
    body: str  # All readable text, quotes included.
    attached: tuple[str, ...]  # The text of attached text files.
    unread: tuple[str, ...]  # The names or types of the other attachments.
    fault: str  # Why the letter was not read, as a sentence for its sender; else empty.
    bulk: bool  # From a list, or sent to many.
    may_be_a_persons: bool  # It is taken for a machine's by its wording alone.

    def typed(self, answered: Sequence[str] = ()) -> str:
        """What the sender newly wrote. `answered` holds the texts of our letters that this one replies to."""
        if self.kind != "reply" or self.fault:
            return ""
        return _typed_in([self.body, *self.attached], answered)


def decode(raw: bytes) -> Mail:
    """Never raises: a letter that cannot be read has a `fault`, and as much of its headers as could be had."""
    head = head_of(raw)
    parts: list[Message] = []
    try:
        tree = tree_of(raw)
        parts = list(leaves_of(tree))
        contents, fault = _within_limits(contents_of(tree)), ""
    except Unreadable as reason:
        contents, fault = Contents(), str(reason)
    kind = kind_of(head, parts, contents.body)
    suspected = suspected_kind(head, contents.body) if kind == "reply" and not fault else None
    message_id = next(iter(headers.ids_in(head, "Message-ID")), "")
    returned = returned_ids(raw[:MAX_LETTER_BYTES], parts) if "bounce" in (kind, suspected) else []
    return Mail(
        kind=suspected or kind,
        sender=headers.sender_of(head),
        recipients=headers.addresses_in(head, "To", "Cc", "Delivered-To", "X-Original-To", "Envelope-To"),
        message_id=message_id,
        references=headers.references_of(head, (other for other in returned if other != message_id)),
        subject=headers.phrase_of(head.get("Subject", "")),
        date=headers.date_of(head),
        body=contents.body,
        attached=tuple(contents.attached),
        unread=tuple(dict.fromkeys(contents.unread)),
        fault=fault,
        bulk="List-Id" in head or "List-Unsubscribe" in head or head.get("Precedence", "").lower() in _BULK,
        may_be_a_persons=suspected is not None,
    )


def _within_limits(contents: Contents) -> Contents:
    texts = [contents.body, *contents.attached]
    enforce(sum(text.count("\n") for text in texts), MAX_TEXT_LINES, "lines of text")
    if sum(map(len, texts)) > MAX_TYPED_CHARACTERS:  # Only then is it worth finding the quotes twice.
        enforce(len(_typed_in(texts)), MAX_TYPED_CHARACTERS, "characters of new text")
    if texts[0].count("\ufffd") * 2 > len(texts[0]):
        raise Unreadable("Your letter was not read, because its text arrived garbled: please send it again.")
    return contents


def _typed_in(texts: Sequence[str], answered: Sequence[str] = ()) -> str:
    return "\n\n".join(filter(None, (without_quotes(text, answered) for text in texts)))

"""Why a piece of press is not sent. A letter to a rival cannot be called back, so any doubt stops it."""

import re
from collections.abc import Collection

from mailer.commands.grammar import Command, names_in, nearly_press_to
from mailer.commands.signoffs import holds_an_address, seems_signed
from referee.receipts import Receipt, ReceiptProblem

_MODERATOR = re.compile(r"\b(?:moderator|mod|gm|referee)\b", re.IGNORECASE)
_UNSENT = "It has gone to nobody, and no order in it counts."
_END_IT = "Send it again with that line after it, and anything else outside it."


def doubt_of_unended(press: Command, reading: Receipt, *, holds_commands: bool) -> ReceiptProblem | None:
    if reading.looks_like_orders or holds_commands:
        what = "some of it reads like orders or commands"
    elif reading.for_the_post or any(map(_MODERATOR.search, reading.questions)):
        what = "some of it seems meant for the post or the moderator"
    elif holds_an_address(press.text):
        what = "it holds a mail address, which may be your signature's"
    else:
        return None
    return _stopped(press, f"It has no line “end press”, and {what}.", _END_IT)


def doubt_of_readers(press: Command, players: Collection[str]) -> ReceiptProblem | None:
    readers = set(names_in(press.argument.casefold()))
    for line in press.text.split("\n"):
        if nearly_press_to(line, players) - readers:
            why = f"“{line.strip()[:80]}” seems to begin press to somebody else."
            return _stopped(press, why, "Begin each piece with “press to NAME”, and end each with “end press”.")
    return None


def doubt_of_anonymity(press: Command, player: str, *, is_ended: bool) -> ReceiptProblem | None:
    if not is_ended:
        return _stopped(press, "Anonymous press needs a line “end press”, or your signature might go with it.", _END_IT)
    if seems_signed(press.text, player):
        why = "It is anonymous, but seems to be signed."
        return _stopped(press, why, "Send it again without a farewell, a closing name or a mail address.")
    return None


def misspelt(block: Command, text: str) -> ReceiptProblem:
    why = f"Its first line is no command. Did you mean “{block.words}”?"
    return ReceiptProblem(text[:1500], why, "If so, send it again with that spelling.", _UNSENT)


def unbegun(text: str) -> ReceiptProblem:
    why = "It ends like press, but no line “press to NAME” begins it."
    fix = "Send it again under that line, with any orders outside it."
    return ReceiptProblem(text[:1500], why, fix, "It has gone to nobody, and no order or command in it counts.")


def _stopped(press: Command, why: str, fix: str) -> ReceiptProblem:
    return ReceiptProblem(f"{press.words}\n{press.text[:1500]}", why, fix, _UNSENT)

"""The first and last line of every letter that we send. They show where a quote of it begins and ends."""

import re

WIDTH = 72  # at which our plain text is wrapped


def opening_line(game: str, heading: str) -> str:
    """`Turnpost · albion · Report for Lot, the year 905`."""
    return f"Turnpost · {game or 'the lobby'} · {heading}"


def closing_line(game: str, *, invites_orders: bool = True) -> str:
    ending = "Reply to this letter to give orders" if invites_orders else "This letter asks for no orders"
    return f"Sent by Turnpost, the referee of {game or 'games by mail'}. {ending}."


# The two lines as they come back: wrapped anywhere, perhaps with a mark on each line, and with the dot
# mangled by a mail program that knows only ASCII.
_DOT = r"(?:Â?·|[?\ufffd•∙・*]{1,2})"
_GAP = r"\W{1,12}"
OPENING = re.compile(
    rf"Turnpost\s{{1,4}}{_DOT}\s[\s>|]{{0,12}}(?:the\W{{1,12}}lobby|[^\s·]{{1,100}})[\s>|]{{0,12}}\s{_DOT}"
)
_CLOSING = r"Sent by Turnpost the referee of\b.{1,120}?(?:Reply to this letter to give|This letter asks for no) orders"
CLOSING = re.compile(_CLOSING.replace(" ", _GAP) + "[.*_]{0,3}", re.DOTALL)
# The name in our From line, which a mail program repeats over a quote.
SENDER = re.compile(r"\bTurnpost \([\w.-]{1,60}\)")
# What stands for our picture when a mail program turns our HTML into plain text. Our own plain text lacks it.
CAPTION = re.compile(r"^\W{0,12}(?:The map\. [^.]{1,80}|A picture of what the sheet describes)\.\W{0,3}$")

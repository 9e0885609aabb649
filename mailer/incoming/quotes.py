"""What a sender typed, as against what their mail program quoted."""

import re
from collections.abc import Sequence
from itertools import islice, pairwise

from mailer.frame import CLOSING, OPENING
from mailer.incoming.answers import with_answers_labelled
from mailer.incoming.charsets import clean
from mailer.incoming.citations import with_orders_cited
from mailer.incoming.echoes import OurLetters, words_of
from mailer.incoming.header_blocks import is_field
from mailer.incoming.introductions import introduction_at, next_written, set_apart
from mailer.incoming.marks import mark_of, with_tags_as_marks
from mailer.incoming.splitting import Split

_BLANK_LINES = re.compile(r"\n{3,}")
_PICTURE = re.compile(r"\s*\[[^\[\]]*\]\s*")  # As Outlook writes one in plain text.
_FAMILIAR_SHARE = 0.5
_MOST_UNKNOWN_LINES = 100


def without_quotes(text: str, answered: Sequence[str] = ()) -> str:
    """The typed text, from above, below and between the quotes.

    `answered` holds the texts of our letters that it replies to. They help to find the edges of a quote;
    a line is never dropped merely for being in them, since a sample order that is copied is an order.
    """
    typed = Split(_lines_of(with_orders_cited(with_answers_labelled(text))), OurLetters(answered)).typed
    lines = (line[1:] if line.startswith(">From ") else line for line in typed)
    return _BLANK_LINES.sub("\n\n", "\n".join(line.rstrip() for line in lines)).strip("\n")


def edited_in_quote(text: str, answered: Sequence[str]) -> list[str]:
    """Lines inside the quote of our letter that we never wrote. They are not orders, but may be meant as such.

    Most programs quote the HTML part, so `answered` should hold its text too, if that is worded differently.
    """
    ours = OurLetters(answered)
    if not ours:
        return []
    edited = [line for quote in Split(_lines_of(text), ours).quotes for line in _edits_in(quote, ours)]
    return list(dict.fromkeys(edited))


def unknown_in_quotes(text: str, known: Sequence[str]) -> list[str]:
    """Quoted lines, at any depth, that are in no letter of ours and none of the `known` texts.

    They are a third party's words, or else typed text that was taken for a quote.
    """
    familiar = OurLetters(known)
    quotes = Split(_lines_of(text), familiar).quotes
    lines = dict.fromkeys(line for quote in quotes for line in _outside_our_frame(quote))
    return list(islice((line for line in lines if not familiar.hold(line)), _MOST_UNKNOWN_LINES))


def _outside_our_frame(quote: list[str]) -> list[str]:
    text = "\n".join(line.lstrip("> \t") for line in quote)
    pieces = (OPENING.split(piece, maxsplit=1)[0] for piece in CLOSING.split(text))
    return [line.strip() for piece in pieces for line in piece.split("\n") if words_of(line)]


def _edits_in(quote: list[str], ours: OurLetters) -> list[str]:
    first = next_written(quote, 0)
    if first == len(quote):
        return []
    inside = Split(quote[first + introduction_at(quote, first) :], ours=None)  # Apple Mail quotes its attribution.
    lines = [line.strip() for line in inside.typed if words_of(line) and not _PICTURE.fullmatch(line)]
    if opening := next((at + 1 for at, line in enumerate(lines) if OPENING.search(line)), 0):
        del lines[: opening - 1]  # Above it, mail servers put their warnings about outside senders.
        is_ours = ours.hold(lines[0])
    elif any(OPENING.search(line) for older in inside.quotes for line in older):
        is_ours = False  # It quotes us in its turn, so it is the player's own earlier letter.
    else:
        is_ours = sum(map(ours.share_of, lines)) >= _FAMILIAR_SHARE * len(lines)
    return [line for line in lines if "~~" in line or not ours.hold(line)] if is_ours else []


def _lines_of(text: str) -> list[str]:
    lines = with_tags_as_marks(clean(text)).split("\n")
    return [part for line in lines for piece in set_apart(line) for part in _frame_set_apart(piece)]


def _frame_set_apart(line: str) -> list[str]:
    """The line, cut where a program that drops line breaks has run our first or last line into other text."""
    if "Turnpost" not in line or mark_of(line, any_style=True):
        return [line]
    cuts = [0, len(line)]
    if closing := CLOSING.search(line):
        cuts += closing.span()
    if (opening := OPENING.search(line)) and (closing or not is_field(line)):
        cuts.append(opening.start())
    pieces = (line[start:end] for start, end in pairwise(sorted(cuts)))
    return [piece for piece in pieces if words_of(piece)]

"""Words in a letter that are not read, though its sender may think so. The receipt tells of each."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from events.wording import listed
from mailer.incoming.decoding import Mail
from mailer.incoming.quotes import edited_in_quote, unknown_in_quotes
from referee.receipts import Receipt

MOST_LINES_SHOWN = 5
MOST_FILES_SHOWN = 10
LONGEST_SHOWN = 80
LONGEST_READ = 5_000  # characters


def oversights_in(
    mail: Mail, answered: Sequence[str], written_before: Sequence[str], read: Callable[[str], Receipt]
) -> Iterator[str]:
    """`answered` holds the texts of our letters that it may quote, and `written_before` those of the player's own."""
    if edited := edited_in_quote(mail.body, answered):
        yield f"You seem to have typed inside the quoted letter: {_shown(edited)}. That is not read: type it above."
    known = [*answered, *written_before, *edited]
    unknown = [line for text in (mail.body, *mail.attached) for line in unknown_in_quotes(text, known)]
    if asked := _asked_in("\n".join(unknown), read):
        yield (
            f"This was taken for a quote, and not read: {_shown(asked)}. "
            "If the words are your own, send them at the top of a letter, with no “>” before them."
        )
    if not mail.typed(answered) and "[" not in mail.subject and read(mail.subject).changes_anything:
        yield f"Orders are not read from the subject: {_shown([mail.subject])}. Type them in the letter itself."
    if mail.unread:
        names = listed(name[:LONGEST_SHOWN] for name in mail.unread[:MOST_FILES_SHOWN])
        yield f"Attached but not read: {names}. Orders can go in the letter itself, or in a .txt file."


def _asked_in(text: str, read: Callable[[str], Receipt]) -> list[str]:
    reading = read(text[:LONGEST_READ]) if text else Receipt()
    return [*(line.words for line in reading.lines), *reading.questions]


def _shown(lines: Iterable[str]) -> str:
    return listed(f"“{line[:LONGEST_SHOWN]}”" for line in list(dict.fromkeys(lines))[:MOST_LINES_SHOWN])

"""Lines that would be commands but for a slip of the fingers. They are answered with a suggestion, never obeyed."""

import re
from collections.abc import Collection, Iterator

from rapidfuzz.distance import OSA

from mailer.commands.grammar import LONGEST_LINE

_WORD = re.compile(r"[^\W\d_]+")
_KEYWORDS = _WORD.findall(
    "absence absent address anonymous broadcast change commands dispute draw final games help join map observe orders "
    "post press report resign rules status timezone unsubscribe wait"
)
_OTHER_WORDINGS = {
    "final": r"finali[sz]ed?(?: (?:my )?orders)?|final orders|(?:i am|i['’]m|mark (?:me|them|it)(?: as)?) final",
    "status": r"(?:game )?status(?: report| update| check)?",
}
# Each is one slip from a keyword, and likelier meant as it stands.
_ENGLISH = _WORD.findall(
    "chance changed changes charge disputed disputes gamer gases gates observed observer order preys reign reports "
    "resin resort retort roles rule ruled ruler rulers statue statues"
)
_MOST_WORDS_TRIED = 4
_SHORT, _LONG = 4, 8  # letters


def respellings(line: str, names: Collection[str] = ()) -> Iterator[str]:
    """The line in the usual wording, or with one of its first words put right. `names` are in lower case."""
    for command, wording in _OTHER_WORDINGS.items():
        if re.fullmatch(rf"(?i)\s*(?:please )?(?:{wording})(?:,? please)?[.! ]*", line[:LONGEST_LINE]):
            yield command
    for word in list(_WORD.finditer(line[:LONGEST_LINE]))[:_MOST_WORDS_TRIED]:
        typed = word[0].casefold()
        if typed not in names and (meant := _keyword_meant(typed)):
            yield line[: word.start()] + meant + line[word.end() :]


def _keyword_meant(word: str) -> str | None:
    if word in _KEYWORDS or word in _ENGLISH:
        return None
    return next((keyword for keyword in _KEYWORDS if _is_slip(word, keyword)), None)


def _is_slip(word: str, keyword: str) -> bool:
    if word[0] != keyword[0]:
        return False
    if len(keyword) <= _SHORT and set(word) != set(keyword):
        return False  # With a letter changed it is another word: "help" and "held", "wait" and "want".
    return OSA.distance(word, keyword) <= (2 if len(keyword) > _LONG else 1)

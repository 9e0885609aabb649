"""Who won, by a player's own words. Whatever is denied, supposed or still to come says nothing."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from msgspec import Struct, field

from events.questions import Question
from resolvers.reports.topics import mentions

_UNSAID = re.compile(
    r"\?|n['’]t\b|['’]ll\b|\b(?:if|unless|shall|would|should|could|maybe|perhaps|going to|gonna|hope|hoping"
    r"|not|never|nobody|no one|neither|almost|nearly|tomorrow|says|said|claims?|thought|thinks|wish|whoever|when"
    r"|last (?:turn|time|year)|next|to (?:win|lose|beat)|usually|always)\b"
    # These two are also things that a hero spends: "2 Might", "a point of Will and".
    r"|(?<!\d )(?<!\bof )(?<!\bone )(?<!\btwo )(?<!\bhis )(?<!\bher )(?<!player )"
    r"\b(?:will|might)(?= (?!and\b|or\b)[a-z])",
    re.IGNORECASE,
)
_ADVERBS = (
    r"(?:(?:have|has|had|['’]ve|['’]s|just|finally|sadly|duly|easily|narrowly|barely|also|still|totally|\w+ly) )*"
)
_BEATEN = "beaten|defeated|crushed|thrashed|routed|destroyed|smashed|flattened|stomped|trounced|wiped out|overrun|rekt"
_BEAT = f"beat|beats|bested|got|whipped|hammered|rolled|steamrolled|outplayed|overran|saw off|held off|{_BEATEN}"
# "Lost" is a verdict only if nothing that could be a casualty comes after it.
_NO_CASUALTY = (
    r"(?= ?(?:$|[,.;:!()—–-]|#?\d+ ?(?:$|[,.;:!()—–-]|(?:to|at|in|against|and|but|too|as)\b)"
    r"|(?:to|at|in|against|vs|it|that|this|badly|again|and|but|too|after|both|though|fair|there|battle|match|game"
    r"|(?:the|my|our) (?:battle|match|game|fight|siege|day|field)|{places})\b))"
)
_WINS = (
    r"{who} ?" + _ADVERBS + r"(?:won|wins?|prevailed|triumphed|(?:was|were|is|am|are) (?:the )?(?:victorious|winners?)"
    r"|(?:took|takes|carried) (?:it|the (?:win|day|field|match|game)|{places})|came out on top)\b",
    r"\b(?:winners?|victor)(?: (?:is|was|are|were))? ?[:=-]? ?{who}",
    r"\b(?:win|victory)(?: goes)? (?:for|to) {who}",
    r"\b(?:won by|went to|goes to|(?:" + _BEATEN + r") by|concede (?:\S+ ){{0,3}}?to) {who}",
    # "I lost 2 guards to Ann" gives casualties, and no winner.
    r"\blost (?!(?:\d+|an?|one|two|three) (?!to\b|\w+ly\b|close\b)[a-z])(?:\S+ ){{0,3}}?to {who}",
    r"{who} ?" + _ADVERBS + r"(?:" + _BEAT + r") {whom}",
    r"{who}(?:['’]s)? (?:win|victory)\b",
)
_LOSES = (
    r"{who} ?" + _ADVERBS + r"(?:lost|loses?)" + _NO_CASUALTY,
    r"{who} ?" + _ADVERBS + r"(?:was|were|got|am|is|been) " + _ADVERBS + rf"(?:{_BEATEN})\b",
    r"{who} ?" + _ADVERBS + r"(?:concedes?|conceded|forfeits?|forfeited|surrenders?|surrendered|resigned)\b",
    r"\bloser(?: (?:is|was))? ?[:=-]? ?{who}",
    r"{who}(?:['’]s)? (?:loss|defeat)" + _NO_CASUALTY,
)
_HOLDS = r"{who} ?" + _ADVERBS + r"held(?= ?(?:$|[,.;:!]|(?:on|out|it|firm|the \w+|{places})\b))"
_OWN_WORD = re.compile(
    r"^\W*(?:(?:battle|match|result|game) ?#?\d+\W+|\d+\W+)?(?=(?:won|lost|concede|forfeit|beat)\b)", re.I
)
_BARE = {"victory": "I won", "win": "I won", "defeat": "I lost", "loss": "I lost"}
_DRAW = re.compile(r"\b(?:a draw|drew|drawn|a tie|tied|stalemate)\b|^\W*(?:\w+ \d+\W+)?draw\W*$", re.IGNORECASE)
_ASSENT = re.compile(
    r"\b(?:confirm(?:ed|ing)?|i agree|(?:that['’]?s|that is|it['’]?s|all) (?:right|correct|true))\b"
    r"|^\W*(?:yes|yep|yeah|agreed|correct|true)\W*(?:$|[,.!])",
    re.IGNORECASE,
)
_CLAUSE_END = re.compile(r"(?<=[.!?;])\s+|\n|,? \b(?:but|though|although)\b", re.IGNORECASE)


class Verdict(Struct):
    winners: set[int] = field(default_factory=set)
    losers: set[int] = field(default_factory=set)
    drawn: bool = False
    assents: bool = False

    def __bool__(self) -> bool:
        return bool(self.winners or self.losers or self.drawn or self.assents)

    @property
    def contradicts_itself(self) -> bool:
        return len(self.winners) > 1 or bool(self.winners & self.losers)


def verdict_in(text: str, question: Question, writer: str | None, places: Sequence[str]) -> Verdict:
    """`places` are the names of the battlefield."""
    sides, verdict = _sides_by_word(question, writer), Verdict()
    for clause in map(str.casefold, plain_clauses(text, question.parties)):
        for outcome, word in _claims_in(clause, sides, places):
            if outcome == "lost":
                verdict.losers.add(sides[word])
            elif outcome == "won" or sides[word] == question.draw_goes_to:
                verdict.winners.add(sides[word])
        verdict.drawn |= bool(_DRAW.search(clause))
        verdict.assents |= bool(_ASSENT.search(clause))
    return verdict


def _claims_in(clause: str, names: Iterable[str], places: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each outcome that a casefolded clause states, with the word for the side of which it is said."""
    # Only the names that it holds go into the patterns, so that a few of them serve for nearly every battle.
    if named := _any_of(name for name in names if name in clause and mentions(clause, name)):
        for outcome, pattern in _patterns(named, _any_of(p for p in map(str.casefold, places) if p in clause)):
            yield from ((outcome, found["who"]) for found in pattern.finditer(clause))


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))


@lru_cache(maxsize=256)
def _patterns(names: str, places: str) -> list[tuple[str, re.Pattern[str]]]:
    blanks = {"who": rf"(?<!\w)(?P<who>{names})(?!\w)", "whom": rf"(?:{names})(?!\w)", "places": places or "(?!)"}
    forms = {"won": _WINS, "held": (_HOLDS,), "lost": _LOSES}
    return [(outcome, re.compile(form.format(**blanks))) for outcome in forms for form in forms[outcome]]


def plain_clauses(text: str, players: Sequence[str]) -> Iterator[str]:
    """Those that state something."""
    for clause in _CLAUSE_END.split(text):
        clause = " ".join(clause.replace("*", "").split())
        # A player may be called Will, or Hope.
        if not any(hedge[0] not in players for hedge in _UNSAID.finditer(clause)):
            yield _BARE.get(clause.strip(".! ").lower()) or _OWN_WORD.sub("I ", clause)


def _sides_by_word(question: Question, writer: str | None) -> dict[str, int]:
    """A name outranks a pronoun or a role that is spelt the same."""
    own, roles = question.side_of(writer), [side.role for side in question.sides]
    words = {
        f"{article}{role}{ending}": number
        for number, role in enumerate(roles)
        for article in ("", "the ")
        for ending in ("", "s")
        if roles.count(role) == 1
    }
    if own is not None:
        words |= dict.fromkeys(("i", "we", "me", "us", "my", "our", "my side", "our side", "my army"), own)
    if own is not None and len(roles) == 2:
        others = ("he", "she", "they", "him", "her", "them", "his", "their", "my opponent", "the enemy")
        words |= dict.fromkeys(others, 1 - own)
    return words | {player.casefold(): number for number, side in enumerate(question.sides) for player in side.players}

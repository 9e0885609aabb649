"""Turns of phrase whose words mean something else, or nothing, apart."""

import re

from resolvers.empires.tables import BUILDINGS
from resolvers.reader.idioms import is_over

_START = r"(?:^|(?<=[.!:]\s))"
_END = r"(?=\s*(?:[.,;!]|$))"
_SORT = r"(?:(?:non-?\s?aggression|peace|trade|trading)\s)?"
_TREATY = rf"{_SORT}(?:alliance|pact|treaty|ceasefire|truce|peace|rights|nap)\b"
_A_TREATY = rf"\s(?:my|our|the|this)\s{_TREATY}"
_TERMS = (
    rf"(?=\s(?:\w+'s|the|an?|his|her|your|this|that|these|those)\s(?:{_SORT}(?:terms|offer|proposal|deal)\b|{_TREATY}))"
)
_TELL = rf"(?:{_START}|(?<=please\s)|(?<=and\s))tell"
_HAVE = rf"(?:{_START}|(?<=please\s)|(?<=and\s)|(?<=,\s))have(?![^.!]{{0,80}}\?)"
_BID = r"\b(?:order|tell|instruct|use|get)\s(?:my|our|the)\s"
_DIPLOMAT = (
    r"\b(?:have\s|let\s|tell\s|use\s)?(?:my|our)\s(?:diplomat|envoy|ambassador|emissary)(?:\s(?:in|at)\s\w+)?"
    r"\s(?:(?:is\s)?to\s|will\s|should\s|shall\s)?"
)


def _saying(verb: str, between: str = "", text: str = "") -> re.Pattern[str]:
    """Words that stand for an act only in this setting."""
    return re.compile(rf"(?P<verb>{verb}){between}(?P<text>{text})", re.IGNORECASE)


def _answer(words: str) -> re.Pattern[str]:
    """As in "Irene: yes". The verb stands before the name, or she would seem to be the one who answers."""
    return re.compile(rf"{_START}(?P<verb>)(?P<name>\w+)(?P<text>\s?[:-]\s(?:{words}))(?=\s*(?:[.!]|$))", re.IGNORECASE)


def _verdict(words: str) -> re.Pattern[str]:
    """As in "Irene's offer is to be declined"."""
    terms = r"(?P<name>\w+)'s\s(?:offer|terms|proposal|deal)\s"
    return re.compile(rf"(?P<verb>(?:\bthe\s\w+\s)?)\b{terms}(?P<text>(?:is\s|are\s)?to\sbe\s(?:{words}))\b", re.I)


OFFICERS_LEVEL = (
    re.compile(r"\b(?:general|mayor)(?P<text>(?:,\s|\s\(|\sat\s)(?:level|lvl)\s?\d+\)?,?)", re.IGNORECASE),
)
BEGINNINGS = (
    _saying(rf"{_START}start", r"(?=\san?\s)"),
    _saying(rf"(?:{_START}|(?<=also\s)|(?<=please\s))start", rf"(?=\s(?:the\s)?(?:{'|'.join(BUILDINGS)})\b)"),
)
# An agent who is named only does the deed.
PROPOSALS = (_saying(rf"{_DIPLOMAT}(?:proposes?|negotiates?|seeks?)\b"),)
OFFERS = (_saying(rf"{_DIPLOMAT}offers?\b"),)
REQUESTS = (_saying(rf"{_DIPLOMAT}(?:asks?|requests?|demands?)\b"),)
KILLINGS = (
    _saying(_HAVE, r"\s(?:\w+'s|the)\s\w+\s", r"(?:murder|kill|assassinat|poison)ed\b"),
    _saying(rf"{_BID}assassin\sto\s(?:kill|murder|assassinate|take\sout)\b"),
    _saying(r"\b(?:have\s|let\s)?(?:my|our|the)\sassassin\s(?:will\s|should\s|is\sto\s)?takes?\sout\b"),
)
BURNINGS = (
    _saying(rf"{_BID}assassin\sto\s(?:burn|torch|set\sfire\sto)(?:\sdown)?\b"),
    _saying(_HAVE, r"\s(?:\w+'s|the)(?:\s\w+){1,3}\s", r"(?:burn[et]d?|torched)(?:\sdown)?\b"),
)
INFILTRATIONS = (
    _saying(rf"{_BID}spy\sto\sinfiltrate\b"),
    _saying(r"\b(?:get\shim|\w+\shis\sway)\sinto", r"(?=\s\w+'?s\scamp\b)"),
)
# With its commas, an aside would part the units from their verb, and leave them in the list of those who go.
STAYS = (
    _saying(r",\s(?:as|being|who|which|meanwhile|however|though)\b[^,.;!?\d]{0,30},\s(?:will\s)?(?:stay|remain)s?\b"),
)
ACCEPTANCES = (
    _saying(_TELL, r"\s(?P<name>\w+)\s", rf"yes{_END}"),
    _saying(_TELL, r"\s(?P<name>\w+)\s", rf"(?:that\s)?(?:I|we)\s(?:(?:agree(?:\sto)?|accept){_TERMS}|accept{_END})"),
    _saying(r"\b(?:I|we)\sagree", r"\s", rf"to{_TERMS}"),
    _saying(r"\b(?:I|we)\sagree", r"\s", rf"to\s(?:it|that|this){_END}"),
    _saying(r"\b(?:I'll|I\swill|I|we)\stake", r"\s(?P<name>\w+)\s", r"up\son\s(?:his|her|the|that)\b"),
    _answer("yes|accept(?:ed)?|agreed"),
    _verdict("accepted"),
)
REFUSALS = (
    _saying(_TELL, r"\s(?P<name>\w+)\s", rf"no(?:,?\s(?:thanks|thank\syou|deal))?{_END}"),
    _saying(rf"(?:{_START}no|\bno\sthanks)", r"\s", rf"to{_TERMS}"),
    _saying(rf"{_START}no\s(?:deal|thanks)", r"\s", r"(?:with|to)(?=\s\w+\s*(?:[.!]|$))"),
    _saying(r"\b(?:can\s?not|(?:ca|wo|do)n'?t|(?:will|do|shall)\snot)", r"\s", rf"accept{_TERMS}"),
    _answer(r"no(?:\sthanks|\sdeal)?|declined?|reject(?:ed)?"),
    _verdict("declined|rejected|refused"),
)
WARS = (
    _saying(r"\b(?:we\sare|we're|I\sam|I'm)", r"\s", r"(?:now\s)?at\swar\b"),
    _saying(r"(?:^|(?<=[.!]\s))war", r"\s", rf"(?:on|upon|against)(?=\s\w+{_END})"),
    _saying(r"(?<=:\s)", "", rf"war\s(?:on|upon|against)(?=\s\w+{_END})"),  # after a label, it is asked about
)
BREACHES = (
    _saying(r"\b(?:withdraw|(?:pull|want|back)\sout)", r"\s", rf"(?:from|of)(?={_A_TREATY}(?:\swith\b|{_END}))"),
    _saying(r"\b(?:leave|leaving|quit|quitting|exit)", r"\s", rf"(?:my|our|the|this)(?=\s{_TREATY})"),
    is_over(rf"(?P<verb>\b(?:my|our|the))\s{_TREATY}"),
)
# A standing order waits for an attack anyway.
_IF_ATTACKED = r"\b(?:if|when|whenever)\s(?:I\sam\s|I'm\s|we\sare\s|we're\s|it\sis\s|it's\s|ever\s)?attacked\b"
_A_STANCE = r"\b(?:field|open|(?:behind|inside|within|outside|from)\s(?:\w+\s)?walls|ask\sme)\b"
STANCES = (
    _saying(rf"{_IF_ATTACKED},?", rf"(?=[^.;!?]{{0,80}}{_A_STANCE})"),
    re.compile(rf"{_A_STANCE}[^.;!?]{{0,30}}?(?P<verb>,?\s{_IF_ATTACKED})(?P<text>)", re.IGNORECASE),
    _saying(
        r"\b(?:if|when|whenever)",
        r"\s(?!(?:i|we|it)\b)\w+\s",
        r"(?:is|gets)\s(?:ever\s)?attacked,?(?=\s(?:[\w']+\s){0,3}?(?:fight|defend|hide|shelter|stay|withdraw|retreat|meet)"
        r"s?\s(?:\w+\s){0,4}(?:field|open|walls)\b)",
    ),
)

"""Turns of phrase whose words mean something else, or nothing, apart."""

import re

_START = r"(?:^|(?<=[.!:]\s))"
_END = r"(?=\s*(?:[.,;!]|$))"
_A_TREATY = r"\s(?:[\w-]+\s){0,3}(?:alliance|pact|treaty|ceasefire|truce|peace|rights|nap)\b"
_BID = r"\b(?:order|tell|instruct|use|get)\s(?:my|our|the)\s"
_DIPLOMAT = (
    r"\b(?:have\s|let\s|tell\s|use\s)?(?:my|our|the)\s(?:diplomat|envoy|ambassador|emissary)(?:\s(?:in|at)\s\w+)?"
    r"\s(?:(?:is\s)?to\s|will\s|should\s|shall\s)?"
)


def _saying(verb: str, between: str = "", text: str = "") -> re.Pattern[str]:
    """Words that stand for an act only in this setting."""
    return re.compile(rf"(?P<verb>{verb}){between}(?P<text>{text})", re.IGNORECASE)


def _answer(words: str) -> re.Pattern[str]:
    """As in "Irene: yes". The verb stands before the name, or she would seem to be the one who answers."""
    return re.compile(rf"{_START}(?P<verb>)(?P<name>\w+)(?P<text>\s?[:-]\s(?:{words}))(?=\s*(?:[.!]|$))", re.IGNORECASE)


OFFICERS_LEVEL = (
    re.compile(r"\b(?:general|mayor)(?P<text>(?:,\s|\s\(|\sat\s)(?:level|lvl)\s?\d+\)?,?)", re.IGNORECASE),
)
# An agent who is named only does the deed.
PROPOSALS = (_saying(rf"{_DIPLOMAT}(?:proposes?|negotiates?|seeks?)\b"),)
OFFERS = (_saying(rf"{_DIPLOMAT}offers?\b"),)
REQUESTS = (_saying(rf"{_DIPLOMAT}(?:asks?|requests?|demands?)\b"),)
KILLINGS = (_saying(rf"{_BID}assassin\sto\s(?:kill|murder|assassinate|take\sout)\b"),)
BURNINGS = (_saying(rf"{_BID}assassin\sto\s(?:burn|torch|set\sfire\sto)(?:\sdown)?\b"),)
INFILTRATIONS = (_saying(rf"{_BID}spy\sto\sinfiltrate\b"),)
ACCEPTANCES = (_saying(r"\btell", r"\s(?P<name>\w+)\s", rf"yes{_END}"), _answer("yes|accept(?:ed)?|agreed"))
REFUSALS = (
    _saying(r"\btell", r"\s(?P<name>\w+)\s", rf"no(?:,?\s(?:thanks|thank\syou|deal))?{_END}"),
    _saying(rf"(?:{_START}no(?:\sdeal)?|\bno\sthanks)\s(?:to|with)", r"(?=\s\w+(?:'s[\s\w]{1,20})?\s*(?:[.!]|$))"),
    _answer(r"no(?:\sthanks|\sdeal)?|declined?|reject(?:ed)?"),
)
WARS = (
    _saying(r"\b(?:we\sare|we're|I\sam|I'm)", r"\s", r"(?:now\s)?at\swar\b"),
    _saying(rf"{_START}war", rf"(?=\s(?:on|upon|against)\s\w+{_END})"),
)
BREACHES = (
    _saying(
        r"\b(?:withdraw|pull\sout|want\sout|back\sout)\s(?:from|of)|\b(?:leave|quit|exit)",
        rf"(?={_A_TREATY}(?:\swith\b|{_END}))",
    ),
    _saying(
        r"\b(?:my|our|the)",
        rf"{_A_TREATY}\swith\s\w+\s",
        r"(?:is|are)\s(?:now\s|hereby\s)?(?:over|off|ended|finished|void|dissolved|at\san\send)\b",
    ),
)
# A standing order waits for an attack anyway.
STANCES = (
    _saying(
        r"\b(?:if|when|whenever)",
        r"\s(?!(?:i|we|it)\b)\w+\s",
        r"(?:is|gets)\s(?:ever\s)?attacked,?(?=[^.;!?]*\b(?:field|open|walls)\b)",
    ),
)

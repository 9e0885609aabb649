"""Finds a title or a charge, which are the player's own wording. See `Vocabulary.free_text`."""

import re

_FLAGS = re.IGNORECASE | re.VERBOSE

_LABELLED = r"""\b(?:title|epithet|sobriquet|(?:style|nickname)(?=:))\b
    (?!\sto\s(?:the\s)?\w+\s(?:is|goes|passes)\b)
    (?!(?-i:\sof\s(?:the|this|my|your)\s[a-z]+\s(?:is|was)\b))[^:.;!?]{0,60}?
    (?:[-=]+>|:|=|\s[-–—]|\b(?:be|is|as|to|me|use|of|like|want|please)\b
    |(?<!not)(?<!before)(?<!after)(?<!until)(?<!when)(?<!\sin)(?<!\sat)(?<!\sby)(?<!\sfrom)(?=\s(?:'?the\s|"))|,(?=\s(?:the\s|")))"""
_CALLED = r"""(?<!they\s)(?<!people\s)\b(?:
    (?:call|style|dub|name)\s(?:me|myself|us) | may\scall\shim | (?:know|remember|address|hail)\sme\sas
    | (?:I|to)\s(?:shall\s|will\s)?go\sdown\sin\shistory\sas | whom\smen\sshall\scall(?=\sthe\s)
    | I\s(?:hereby\s|shall\s|will\s)?take\sthe\sname | I\swant\s(?:the\s)?name(?=\s"the\s)
    | be\s(?:henceforth\s|hereafter\s)?(?:called|styled|titled|dubbed|named(?=\sthe\s))
    | (?:known|remembered|hailed)\s(?:henceforth\s|hereafter\s)?as
    | (?<!in\s)the\s(?:style|name)\sof(?=\s"?(?:\w+\s)?the\s)
    | (?:ll|will|shall)\sgo\sby | henceforth,?\sI\s(?:am|shall\sbe)
    )\b"""
_TITLE_LEAD = rf"(?P<verb>{_LABELLED}|{_CALLED})\s*(?:(?:to\sbe|be|as|is)\s|:\s*)?"
_TITLE_END = r"""(?=\s*(?:[.,;!?()"\u2600-\u27bf\U0001f000-\U0001faff]|$|\s[-–—]\s|\s[/|]\s\d+\s(?!the)
    |\s(?-i:buy|move|hire|build|send|pay)\s|\s(?:rather\sthan|instead\sof)\sthe\s(?-i:[A-Z])
    |\sinstead\b(?!\sof)|\s(?:and|if|please|pls|thanks|from\s(?:now|this)|(?:for\s)?now|when|should|henceforth|will\s(?:do|suit))\b))"""
_EPITHET = r'"?(?P<text>\bthe\s(?-i:[A-Z])(?:(?!\sand\s(?-i:[a-z]))[\w -]){1,40}?)"?'
# "Hammer of the Scots", perhaps after the king's name, and not just its last two words.
_NAME = r"(?-i:(?!The\s)[A-Z][a-z'-]{2,30}(?:\s[A-Z][a-z'-]{2,30}){0,2})"
_LORDSHIP = rf"(?P<text>(?:{_NAME},\s)?{_NAME}\sof\s(?:the\s)?{_NAME})"
# After these, a title needs no "the".
_OUTRIGHT = r"""(?:\bmy\s(?:chosen\s|new\s)?title\s(?:is(?:\sto\sbe)?|(?:will|shall|should)\sbe)
    |^title\s[-–—]|\b(?:want|like|choose|take)\sthe\stitle(?:\sof)?|\bfor\smy\stitle,?\sI'd\slike)"""
# These are common words, so they lead to a title only if it has a capital, or follows a king's name.
_BECOMING = r"""(?P<verb>\b(?:
    (?:refer\sto|sing\sof|speak\sof|write|announce)\sme\s(?:down\s)?as | (?:make|proclaim|crown)\sme
    | (?:that|let)\s(?:they|people|them)\scall\sme
    | (?:I(?:'d\slike\sto|\swould\slike\sto|\swish\sto|\swant\sto|\swanna|'ll|\swill|\sshall)|my\sname\sis\sto)\sbe
    | (?:from\snow\son|from\sthis\sday(?:\s\w+)?|henceforth|hereafter),?\s(?:I\sam|I'm)
    ))\s"""
# And these, which are commoner, only before the king's own name.
_NAMING = r"(?P<verb>\b(?:(?:me|him)\s(?:down\s)?as|(?:now\son|henceforth|hereafter),?\s(?:it's|he\sshall\sbe)))\s"
# The happiest king wins a title, so after such talk the plainest words choose one.
_IF_HAPPIEST = r"""\b(?:if|should)\s(?:I|my)\b[^.;!?]{0,30}?\shappiest\b[^.;!?]{0,30}?,\s
    (?P<verb>I(?:'d\slike|\swould\slike|\schoose|\spick|'m|\sam)|make\sit)\s"""

TITLES = tuple(
    re.compile(pattern, _FLAGS)
    for pattern in (
        _EPITHET + r"\s(?:(?:will\sdo\s|down\s)?(?:as|for)\s(?:my|a|the)|(?:is|will\sbe)\s(?:my|the))\s"
        r"(?:chosen\s|new\s)?(?P<verb>title)",
        _EPITHET + r"\s(?:to|after)\s(?P<verb>my\sname)\b",
        _TITLE_LEAD + r'"(?P<text>[^"]{1,100}?)[.,]?"',
        rf"(?P<verb>{_OUTRIGHT}|{_CALLED}|^title\b|\btitle\s?[:=])\s?" + _LORDSHIP + _TITLE_END,
        rf"(?P<verb>{_OUTRIGHT})\s(?P<text>(?!the\s|one\s|part\s)\w{{3,20}}\sof\sthe\s\w{{3,20}})" + _TITLE_END,
        _TITLE_LEAD + r"(?:(?:king\s)?(?!on\s|in\s|at\s)\w+\s)??'?(?P<text>the\s[^.,;:!?()]{1,100}?)'?" + _TITLE_END,
        _BECOMING + r'"?(?:(?:king\s)?(?-i:[A-Z])\w+\s)?' + _EPITHET + _TITLE_END,
        _BECOMING + r"(?:king\s)?(?P<name>\w+)\s(?P<text>the\s\w{3,30})" + _TITLE_END,
        _IF_HAPPIEST + _EPITHET + _TITLE_END,
        _NAMING + r"(?:king\s)?(?P<name>\w+)\s" + _EPITHET + _TITLE_END,
        r"(?P<verb>\btitle\s?[:=])\s*(?!none|n/a|no\b|same|unch)(?P<text>\w[^.,;!?()]{0,100}?)" + _TITLE_END,
        r"\b(?P<verb>title(?:\?|\s?\.{2,30}))\s" + _EPITHET + _TITLE_END,
        r"^(?P<verb>title)\s(?=(?-i:[A-Z][a-z]))(?P<text>[^.,;!?()]{1,100}?)" + _TITLE_END,
    )
)

# These may choose a title or be talk, as "Lot sees me as the Enemy" is, so they are queried.
EPITHETS = tuple(
    re.compile(pattern + _TITLE_END, _FLAGS)
    for pattern in (
        r"""\b(?P<verb>(?:I(?:'d|\sshall|\swould)?|(?:can|may|could)\sI|me)\s(?:be|as|answer\sto|go\sby)|nickname\s[-–—])
        \s(?:(?-i:[A-Z])\w+\s)?"""
        + _EPITHET,
        rf"(?P<verb>{_OUTRIGHT}|\b(?:style|dub)\sme)\s(?P<text>(?!None|Unch|Same){_NAME})",
        rf"\bI\b[\w' ]{{1,20}}\s(?P<verb>be\s(?:known\sas|styled|called))\s(?P<text>{_NAME})",
        rf"\b(?P<verb>call\sme)\s(?P<text>{_NAME})(?=\s(?:from\s(?:now|this)|henceforth))",  # but not "call me Dave"
    )
)

_A_CRIME = r"(?=(?!\w*thing)\w+ing\b|trea|espi|theft|murder|fraud)"
_CHARGE = rf"""(?P<text>[^.;!?]{{1,400}}?)
    (?=\s*(?:[.;!?]|$|,?"(?:\W|$)|\s[-–—(]|,\s(?!\w+ing\b|of\b)|,\s(?:something|nothing|assuming)\b
    |\s(?:if|unless|because|provided|depending|even\sif|as\slong\sas|but|instead|in\shis\s(?:place|stead)
    |next\s(?:turn|year))\b
    |\sand\s(?:king\s)?(?-i:[A-Z])\w+\sof\s{_A_CRIME}
    |\sand\s(?:see|hope|that's|nothing|would|want|wish|expect|call|request|will|shall|let|please|he|you)\b
    |\sand\s(?:i|we|buy|build|hire|move|send|pay|declare|make|cooperate|demand|ask|also\sI|my\stitle|all\sbut|\d+)\b))"""
_KING = r"(?:king\s)?(?P<name>\w+)"

CHARGES = tuple(
    re.compile(pattern, _FLAGS)
    for pattern in (
        rf"\b(?:accusation|(?P<verb>(?<=\sa\s)charge)(?=\sof\s{_A_CRIME}))\sof\s(?P<text>[^.;!?]{{1,400}}?)(?=\sagainst\s)",
        rf"\b(?P<verb>(?<!is\s)charg(?:e|ing)(?=.{{0,40}}\swith\s)|indict)\s{_KING}\s(?:with|for)\s{_A_CRIME}"
        + _CHARGE,
        rf"(?:^|(?<=[.!;]\s)|\b(?:a|an|and|formal)\s){_A_CRIME}(?P<text>\w+)\s(?P<verb>charge|accusation)"
        r"(?=\sagainst\s(?:king\s)?\w+(?:[.,;!]|\splease|$))",
        rf"\b(?:accuse|accusation:?)\s{_KING}(?:,\s|\s[-–—]\s|\s\(){_A_CRIME}(?P<text>\w+(?:\s\w+){{0,3}})(?=[.)]|$)",
        rf"\baccuse\s[^.;!?]{{1,20}}\sof\s[^.;!?]{{1,100}}?(?:,|\sand)\s{_KING}\sof\s{_A_CRIME}"
        + _CHARGE,  # a second king
        r"\b(?:acc?uss?(?:e|es|ed|ing|ations?)|denounce)\b[^.;!?]{0,50}?"
        r"(?:\s(?:of|for)\s|(?<=\w{3})(?<!tion)(?<!tions):\s(?!.{0,40}\sof\s))" + _CHARGE,
    )
)

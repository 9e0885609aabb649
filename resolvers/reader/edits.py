"""The ways of saying that an order is to be dropped, kept or changed. `revisions.py` carries them out.

In a template, `(a|b)` is either and `[a|b]` is either or neither. Words in capitals are blanks: `ORDER` and `JOURNEY`
point at orders, `NEW` and `NUMBER` are what a part of one becomes, `OLD` and `COUNT` are what it was.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache

from msgspec import Struct


class Edit(Enum):
    DROP = auto()
    KEEP = auto()
    KEEP_ONLY = auto()
    CHANGE = auto()
    LESSEN = auto()
    INCREASE = auto()
    DOUBLE = auto()
    HALVE = auto()


_DROP = """(cancel|scrap|scratch|scrub|delete|remove|drop|forget [about]|ditch|belay|axe|bin|lose|retract|rescind
    |(strike|cross) (out|off)|get rid of|call off)"""
_ALTER = """(change|amend|alter|switch|correct|update|set|bump|up|raise|increase|drop|cut|reduce|lower|knock|trim
    |redirect|reroute)"""
_ALL = "(everything|[it|them] all [of] [that|them|my orders|the orders]|my orders|the lot)"
_THE_REST = "((everything|all) else|[all] the (rest|others)|all [the] other orders)"
_STANDS = "(stand|stands|[is|are|stays] (the same|unchanged|as before|as [it] is|fine|good|correct|right|ok))"
_EXCEPT = "[,] (but|except [for]|apart from|bar|minus|without|other than)"
_NOT = "[,] (not|instead of|rather than) [to|in]"
_EARLIER = """(my [earlier|previous|last|old] orders|what i sent [before|earlier]
    |my (email|e - mail|message|letter|orders) (from|of)
    [this|last] (morning|afternoon|evening|night|yesterday|earlier))"""

# The first that fits, and that points at an order, is taken.
_TEMPLATES = {
    Edit.KEEP_ONLY: (
        f"{_DROP} {_ALL} {_EXCEPT} ORDER",
        "keep (only|just) ORDER",
        f"(keep|just|only) ORDER [,] [and|but] {_DROP} {_THE_REST}",
        f"{_DROP} {_THE_REST} [,] [and|but] keep ORDER",
    ),
    Edit.LESSEN: (
        "(reduce|cut|lower|drop|trim) ORDER by NEW",
        f"{_DROP} NEW of ORDER",
        "(knock|take) NEW off ORDER",
        "NEW (fewer|less) ORDER",
        "(lose|remove|cancel) NEW ORDER",
    ),
    Edit.INCREASE: ("(increase|raise|up|bump) ORDER [up] by NEW",),
    Edit.DOUBLE: ("double ORDER",),
    Edit.HALVE: ("halve ORDER",),
    Edit.CHANGE: (
        f"{_ALTER} ORDER [up|down] [from OLD] (to|->|=>|into) NEW",
        "(swap|replace|exchange) ORDER (for|with) NEW",
        f"ORDER [:] (should|ought to|was meant to|needs to) (be|have been|read|say|go) [in|to|at] NEW [{_NOT} OLD]",
        "ORDER [(is|are|is not|isn't) (too many|too much|too few|enough)] (:|-|,) make (it|that|them) NEW",
        "make (the|my) ORDER NEW",
        "ORDER [:] COUNT (->|=>) NUMBER",
        f"ORDER [(goes|go|is going|are going) to] NEW {_NOT} OLD",
        f"[i (mean|meant)|it's|to|in] NEW {_NOT} ORDER",
        f"(it's|it is) NEW ORDER {_NOT} OLD",
        "[send|move] (only|just) NUMBER JOURNEY",
        "for ORDER read NEW",
        "not ORDER , (only|just|but) NUMBER",
        "ORDER [is|are] (increased|reduced|raised|cut) to NEW",
    ),
    Edit.DROP: (
        f"([i|we] {_DROP}|(i|we) withdraw|(take (off|out)|sack|withhold) (the|my)) ORDER [[,] (but|and) not the ANY]",
        "(take|cross|strike|knock|leave|call) ORDER (off|out) [(the|my) list]",
        "[i|we] (don't|do not|no longer) (want|need|do) ORDER [any more|anymore|now]",
        "ORDER (is|are) (off|cancelled|canceled|withdrawn)",
        f"ORDER (is|was) a mistake , ({_DROP} (it|that)|take (it|that) (off|out))",
        "withdraw my (offer of|offer to|declaration of) ORDER",
        "ORDER (aren't|isn't|are not|is not) going anywhere",
        f"ORDER (:|-|,) {_DROP} [it|that|them]",
        f"(keep {_ALL}|{_ALL} {_STANDS}|[the] same [orders] [as before]) {_EXCEPT} ORDER",
        f"reset [{_ALL}]",
        f"({_DROP}|ignore|disregard|tear up|throw (away|out)) {_EARLIER}",
        f"[use] (these|this|the following) (instead of|in place of) {_EARLIER}",
    ),
    Edit.KEEP: (
        f"(keep|leave) ({_ALL}|{_THE_REST}) (as (it is|is|they are)|the same|unchanged)",
        "keep (all [of] that|my orders)",
        f"({_ALL}|{_THE_REST}) {_STANDS}",
        "[the] [same] as before",
        "(do not|don't) change anything [else]",
        "no [other|further] (change|changes)",
        "(that's|that is) what i (meant|wanted)",
        "on top of (that|what i sent)",
        "(keep|as well as|in addition to|on top of) ORDER",
        "ORDER (is|are) (right|correct|fine)",
    ),
}
_OPENING = """(please|pls|kindly|actually|sorry|oops|oh|ok|okay|yes|so|also|just|and|but|edit|on reflection
    |on second thoughts|(can|could|would|will) you|let's|(i'd|i would) like to|i want to) [,|:]"""
_CLOSING = "[,] (please|pls|instead|after all|thanks|then|too|as well|sorry|for me|this turn|would you)"
_PIECE = re.compile(r"[-=]>|[\w']+|\S")
_NOTATION = {
    "(": "(?:",
    ")": ")",
    "[": "(?:",
    "]": ")?",
    "|": "|",
    "NEW": r"(?P<new>\w+ (?:\w+ )??)",
    "OLD": r"(?P<old>\w+ (?:\w+ )??)",
    "COUNT": r"(?P<old>\d+ )",
    "NUMBER": r"(?P<new>(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten) )",
    "JOURNEY": r"(?P<order>(?:\w+ )?(?:to|from|out of) .+?)",
    "ANY": ".+",
}
_GOING = re.compile(r"\b(?:go|goes|going|send|redirect|reroute|(?:only|just) \w+ (?:\w+ )?(?:to|from|out)) ")
_OF_A_LIST = re.compile(r"cancel|delete|remove|scrap|scratch|strike|cross|keep .* rest")


class Wording(Struct, frozen=True):
    edit: Edit
    order: str = ""
    new: str = ""
    old: str = ""
    travels: bool = False  # it has a verb of going, and so is about a move
    may_be_a_count: bool = False  # its `order` is a bare number, which only a verb such as "cancel" makes an order's


def wordings_of(words: str) -> Iterator[Wording]:
    """Each way in which a template fits all of these words."""
    pieces = "".join(f"{piece} " for piece in _PIECE.findall(words.casefold()) if piece != '"')
    for edit, pattern in _patterns():
        if found := pattern.fullmatch(pieces):
            blanks = {name: value.strip() for name, value in found.groupdict("").items()}
            is_bare = blanks.get("order", "")[:1].isdigit() and not _OF_A_LIST.search(pieces)
            yield Wording(edit, **blanks, travels=bool(_GOING.search(pieces)), may_be_a_count=is_bare)


@cache
def _patterns() -> list[tuple[Edit, re.Pattern[str]]]:
    """Beside another blank, `ORDER` may be the least that fits or the most."""
    opening, closing = f"(?:{_expression(_OPENING)}){{0,4}}", f"(?:{_expression(_CLOSING)}){{0,3}}"
    return [
        (edit, re.compile(opening + _expression(template, order) + closing))
        for edit, templates in _TEMPLATES.items()
        for template in templates
        for order in (r"(?:\S+ )+?", r"(?:\S+ )+")[: 1 + ("NEW" in template)]
    ]


def _expression(template: str, order: str = "") -> str:
    notation = _NOTATION | {"ORDER": f"(?P<order>{order})"}
    return "".join(notation.get(piece) or re.escape(f"{piece} ") for piece in _PIECE.findall(template))

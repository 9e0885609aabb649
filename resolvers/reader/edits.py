"""The ways of saying that an order is to be dropped, kept or changed. `revisions.py` carries them out.

In a template, `(a|b)` is either and `[a|b]` is either or neither. Words in capitals are blanks. The names of `Pointer`
point at orders, `NEW` and `NUMBER` are what a part of one becomes, and `OLD` and `COUNT` are what it was.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache

from msgspec import Struct


class Edit(Enum):
    DROP = auto()
    DROP_ALL = auto()
    KEEP = auto()
    KEEP_ONLY = auto()
    CHANGE = auto()
    LESSEN = auto()
    INCREASE = auto()
    DOUBLE = auto()
    HALVE = auto()


class Pointer(Enum):
    """What may point at orders. The less that a template's own words say, the less it may be."""

    ORDER = auto()  # "the fort", "the Kent move", "order 3", "the last one"
    LIST = auto()  # several of those, or bare numbers
    SEVERAL = auto()  # the same, but not one bare number, which may be a count
    ENTRY = auto()  # a list with a word for an order in it: "the bit about Lot", but not "the general"
    MOVE = auto()  # any but a purchase
    UNITS = auto()  # "the guards", "3 guards in Kent"
    DEED = auto()  # "pay", "cooperating with"
    MENTION = auto()  # a name, for every order that has it
    GOAL = auto()  # the place where an order ends
    NAME = auto()  # the place where an order ends, or the player or army that it is for


_CANCEL = "(cancel|scrap|scratch|scrub|delete|remove|forget [about]|belay|retract|rescind|(strike|cross) (out|off))"
_DROP = f"({_CANCEL}|drop|ditch|axe|bin|lose|get rid of|call off|take off|erase|annul)"
_ALTER = "(change|amend|alter|switch|correct|update|bump|up|raise|increase|drop|cut|reduce|lower|knock|trim)"
_ALL = "(everything|[it|them] all [of] [that|them|my orders|the orders]|my orders|the lot)"
_THE_REST = "((everything|all) else|[all] the (rest|others|other (two|three|four))|all [the] other orders)"
_BE_RID_OF = f"[you (can|may)] ({_DROP}|throw (away|out))"
_I_KEEP = "[i'll|i will] [only|just] keep"
_STANDS = "(stand|stands|[is|are|stays] (the same|unchanged|as before|as [it] is|fine|good|correct|right|ok))"
_EXCEPT = "[,] (but|except [for]|apart from|bar|other than)"
_NOT = "[,] (not|instead of|rather than) [to|in]"
_LETTER = "(email|e - mail|mail|message|letter|list|set|submission|version|draft|orders)"
_LATELY = "(before|earlier|previously|so far|already|yesterday|last night|this (morning|afternoon|evening|turn))"
_EARLIER = f"""([all [of]] my [earlier|previous|last|old] orders|[all] [my|the] (earlier|previous|old) {_LETTER}
    |my last {_LETTER}|my {_LETTER} (from|of) {_LATELY}|everything (before|so far)|what you have [for me]
    |(what|everything|all|every order|the (one|ones|{_LETTER})) (i|i've|i have) (sent|ordered|given) [you] [{_LATELY}]
    |everything i (said|wrote) [{_LATELY}])"""
_THIS = f"(these [orders]|this [{_LETTER}]|the following|the (list|orders) below)"

# The first that fits, and that points at an order, is taken.
_TEMPLATES = {
    Edit.DROP_ALL: (
        f"({_CANCEL}|ignore|disregard|discard|bin|wipe|void|burn|strike|(tear|rip) up|throw (away|out)) {_EARLIER}",
        f"((tear|rip) {_EARLIER} up|throw {_EARLIER} (away|out))",
        f"[use] {_THIS} (instead of|in place of|replace|replaces|supersede|supersedes) {_EARLIER}",
        f"none of {_EARLIER} (should|is to|are to) stand",
        "reset [all] my orders",
        "wipe the slate [clean]",
        "[i] (start|begin) (over|again|afresh) from (scratch|zero|nothing|the top)",
        "[i] begin (again|afresh)",
    ),
    Edit.KEEP_ONLY: (
        f"({_DROP} {_ALL}|start (over|again)) {_EXCEPT} [keep] LIST",
        f"{_I_KEEP} [only|just] LIST [only] [,] [and|but] {_BE_RID_OF} {_THE_REST}",
        "(keep (only|just)|only keep) SEVERAL",
        "keep SEVERAL only",
        f"{_DROP} {_THE_REST} [,] [and|but] keep LIST",
    ),
    Edit.LESSEN: (
        "(reduce|cut|lower|drop|trim) ORDER by NUMBER",
        f"{_DROP} NUMBER of ORDER",
        "(knock|take) NUMBER off ORDER",
        "NUMBER (fewer|less) UNITS",
        "NUMBER UNITS (fewer|less)",
        "cancel NUMBER UNITS",
    ),
    Edit.INCREASE: ("(increase|raise|up|bump) ORDER [up] by NUMBER",),
    Edit.DOUBLE: ("double ORDER",),
    Edit.HALVE: ("halve ORDER",),
    Edit.CHANGE: (
        f"{_ALTER} ORDER [up|down] [from OLD] (to|->|=>) NEW",
        "(redirect|reroute) MOVE to NEW",
        "(swap|replace|exchange) ORDER (for|with) NEW",
        f"ORDER [:] (should|ought to|was meant to) (be|have been|read|say) [in|to|at] NEW [{_NOT} OLD]",
        f"MOVE (should|ought to|was meant to) go to NEW [{_NOT} OLD]",
        f"MOVE (goes|go|is going|are going) to NEW {_NOT} OLD",
        "ORDER (:|-|,) make (it|that|them) NEW",
        "UNITS (is|are|is not|isn't) (too many|too much|too few|enough) , make (it|that|them) NUMBER",
        "make ORDER NEW",
        "ORDER [is|are] (increased|reduced|raised|cut) to NEW",
        "UNITS [:] COUNT (->|=>) NUMBER",
        "not UNITS , (only|just|but) NUMBER",
        f"DEED NEW {_NOT} OLD",
        f"(it's|it is) NEW DEED {_NOT} OLD",
        f"[i (mean|meant)|to|in] NEW {_NOT} NAME",
        "change NAME to NEW",
        "for NAME read NEW",
    ),
    Edit.DROP: (
        f"[i|we] {_CANCEL} LIST",
        f"({_DROP}|take out) everything (involving|concerning|about|to do with|with|for) MENTION",
        "GOAL is off",
        "withdraw (my|the) offer to NAME",
        f"{_DROP} ORDER [[,] but not the WORD]",
        "take off SEVERAL",
        "take out ENTRY",
        "(i|we) withdraw ORDER",
        "withdraw my (offer of|offer to|declaration of) DEED",
        "(take|cross|strike|call) ORDER off [(the|my) list]",
        "[i|we] (don't|do not|no longer) (want|need|do) ORDER [any more|anymore|now]",
        "ORDER (is off|(is|are) (cancelled|canceled|withdrawn))",
        f"ORDER (is|was) a mistake , ({_DROP} (it|that)|take (it|that) (off|out))",
        "MOVE (aren't|are not) going anywhere",
        f"ORDER (:|-) {_CANCEL} [it|that|them]",
        f"(keep {_ALL}|{_ALL} stands) {_EXCEPT} ORDER",
        "[the] same orders [,] (minus|without) ORDER",
    ),
    Edit.KEEP: (
        f"(keep|leave) ({_ALL}|{_THE_REST}) (as (it is|is|they are)|the same|unchanged)",
        "keep (all [of] that|my orders)",
        f"({_ALL}|{_THE_REST}) {_STANDS}",
        "[the] rest (can stay|is fine)",
        "[the] [same] as before",
        "(do not|don't) change anything [else]",
        "(do not|don't) (change|alter|touch|reduce|increase) LIST",
        "no (change|changes) (to|for|on) LIST",
        "LIST [:|-] (no change|unchanged)",
        "LIST (stay|stays|stand|stands|can stay|can stand) [at COUNT|as (is|it is|they are)]",
        "leave LIST alone",
        "(everything (stays|stands)|all [two|three|four|five] stand) [as (is|it is)]",
        "no [other|further] (change|changes)",
        "(that's|that is) what i (meant|wanted)",
        "on top of (that|what i sent)",
        "(keep|as well as|in addition to|on top of) ORDER",
        "UNITS (is|are) (right|correct|fine)",
    ),
}
_OPENING = """(please|pls|kindly|actually|sorry|oops|oh|ok|okay|yes|so|also|just|and|but|wait|edit|ps|on reflection
    |on second thoughts|(can|could|would|will) you|let's|(i'd|i would) like to|i want to) [,|:]"""
_CLOSING = "[,] (please|pls|instead|after all|thanks|then|sorry|this turn|would you)"
_PIECE = re.compile(r"[-=]>|[\w']+|\S")
_NOTATION = {
    "(": "(?:",
    ")": ")",
    "[": "(?:",
    "]": ")?",
    "|": "|",
    "NEW": r"(?P<new>(?:the )?\w+ (?:\w+ )??)",
    "OLD": r"(?P<old>\w+ (?:\w+ )??)",
    "COUNT": r"(?P<old>\d+ )",
    "NUMBER": r"(?P<new>(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten) )",
    "WORD": r"\w+ ",
}


class Wording(Struct, frozen=True):
    edit: Edit
    pointer: Pointer | None
    order: str = ""  # the words that point
    new: str = ""
    old: str = ""


def wordings_of(words: str) -> Iterator[Wording]:
    """Each way in which a template fits all of these words."""
    pieces = "".join(f"{piece} " for piece in _PIECE.findall(words.casefold()) if piece != '"')
    for edit, pointer, pattern in _patterns():
        if found := pattern.fullmatch(pieces):
            yield Wording(edit, pointer, **{name: value.strip() for name, value in found.groupdict("").items()})


@cache
def _patterns() -> list[tuple[Edit, Pointer | None, re.Pattern[str]]]:
    """Before `NEW`, the words that point may be the fewest that fit or the most."""
    opening, closing = f"(?:{_expression(_OPENING)}){{0,4}}", f"(?:{_expression(_CLOSING)}){{0,3}}"
    return [
        (edit, _pointer_in(template), re.compile(opening + _expression(template, pointing) + closing))
        for edit, templates in _TEMPLATES.items()
        for template in templates
        for pointing in (r"(?:\S+ )+?", r"(?:\S+ )+")[: 1 + ("NEW" in template)]
    ]


def _pointer_in(template: str) -> Pointer | None:
    return next((pointer for pointer in Pointer if pointer.name in template), None)


def _expression(template: str, pointing: str = "") -> str:
    notation = _NOTATION | {pointer.name: f"(?P<order>{pointing})" for pointer in Pointer}
    return "".join(notation.get(piece) or re.escape(f"{piece} ") for piece in _PIECE.findall(template))

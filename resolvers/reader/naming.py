"""Finds where a message gives an army a new name, so that the rest of the message can use it."""

import re
from collections.abc import Callable, Iterator

from msgspec import Struct

from resolvers.names import ARMY_NAME, army_name

_QUOTED = r"""["“‘'](?P<quoted>\w[^"“”\n]{0,38}?)[.,]?["”’'](?!\w)"""
_ENDS_A_NAME = (
    "(?:and|then|with|from|out|in|at|to|into|for|which|that|it|they|please|pls|thanks|so|but|if|under"
    "|something|anything|whatever|w|now|after)"
)
_WORD = rf"(?!{_ENDS_A_NAME}\b)[^\W\d_][\w'’-]*"
_IN_CAPITALS = rf"(?:the )?(?:{_QUOTED}|(?-i:(?P<name>{ARMY_NAME})))"
_IN_ANY_CASE = rf"(?:the )?(?:{_QUOTED}|(?-i:(?P<name>{ARMY_NAME}))|(?P<loose>{_WORD}(?: {_WORD}){{0,3}}))"
_BODY = "(?:army|force|host|company|warband|detachment)"
_NEW_ARMY = rf"\b(?:new|separate|second|fresh) (?:\w+ )?{_BODY}"
_IT = "(?:it|them|that|this|the (?:result|new army|army))"
_CALL_IT = rf"(?:[,.;] *)?(?:\band )?(?:\b(?:i|we)(?:'ll| will)? )?\b(?:call|name)(?:ing)? {_IT}"
_AS_AN_ARMY = rf"(?:,? (?:as|into|to form|and make them) an? (?:new |separate |fresh )?{_BODY})"
_CALLED = r"(?:, )?(?:\bto be )?\b(?:called(?! (?:off|up|for|on|back)\b)|named|known as)"
_UNDER_THE_NAME = r"(?:, )?\b(?:under|keeping|with) the name(?: of)?"

# The group `lead` is the words that only say that a name follows.
_NAMINGS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<lead>(?:{_AS_AN_ARMY},? )?{_CALLED}|{_CALL_IT}) {_IN_ANY_CASE}",
        rf"(?P<lead>{_AS_AN_ARMY}?{_UNDER_THE_NAME}) {_IN_CAPITALS}",
        rf"(?P<lead>,? \(?\b(?:keeping|under)) {_IN_CAPITALS} name\b\)?",
        rf"(?P<lead>\b(?:to )?becomes?|\b(?:is|are) now|\band form) (?=the ){_IN_CAPITALS}",
        rf"{_NEW_ARMY}[^.;\n]{{0,100}}?(?P<lead>[.,;] *name(?::| of)) {_IN_CAPITALS}",
        r"\b(?:renam(?:e|es|ing)|change the name of)\b(?:(?! and )[^.,;\n\"“]){1,45}? (?P<lead>to|as) " + _IN_ANY_CASE,
        rf"\brename (?:it|them)(?P<lead>) {_IN_CAPITALS}",
        rf"\b(?:rename|call)\b[^.,;\n\"“]{{1,45}}?(?P<lead>) (?=[\"“](?-i:[A-Z])){_IN_CAPITALS}",
        rf"\brename\b[^.,;\n\"“]{{1,45}}?(?P<lead>) (?=[\"“](?-i:[a-z])){_IN_CAPITALS}",
        rf"(?P<lead>\b(?:is|are|be) (?:now |hereby )?renamed(?: to| as)?) {_IN_CAPITALS}",
        rf"(?P<lead>(?<=[.,;] )name:|'s new name is|'s name to) {_IN_CAPITALS}",
        rf"(?P<lead>(?:\bto )?\bform(?:ing)?|(?<!well )\bas) {_IN_CAPITALS}",
        rf"{_NEW_ARMY}(?P<lead>[,:]?) {_IN_CAPITALS}",
        rf"{_NEW_ARMY} (?:in|at) (?:\w+ ){{0,2}}\w+(?P<lead>,) (?=the |[\"“]){_IN_CAPITALS}",
    )
)
# Where no capital marks a name, it must be given to units that are being parted, or be two words after "the".
_PARTING = r"\b(?:split|detach|peel|carve|hive)\b[^.;\n]{1,80}?"
_NO_NAME = r"(?:an?|my|our|we|i|he|you|one|usual|well|before|per|planned|agreed|discussed|soon|many|much|possible|same)"
_BARE = rf"(?!{_NO_NAME}\b)(?P<quoted>)(?P<name>)(?P<loose>{_WORD}(?: {_WORD}){{%d,2}})"
_CASELESS_NAMINGS = tuple(
    re.compile(pattern)
    for pattern in (
        rf"{_PARTING}(?P<lead>(?:\bto )?\bform|\bas|\bbecome|{_UNDER_THE_NAME}) (?:the )?+{_BARE % 0}",
        rf"\b(?:raise|recruit)\b[^.;\n]{{1,80}}?(?P<lead>\bas) the {_BARE % 1}",
        rf"{_NEW_ARMY}(?P<lead>, the|[.,;] name:) {_BARE % 0}",
        rf"(?P<lead>\band form) the {_BARE % 1}",
    )
)
# After these, "form" is a slip for "from".
_MEANS_FROM = re.compile(r"\b(?:transfer|move|send)\b(?:(?!\band\b)[^.,;])*$", re.IGNORECASE)
_SLIGHT_LEADS = ("as", "form", "become", "becomes", "to become", "is now", "are now", ",", ":", "")


class Naming(Struct, frozen=True):
    name: str
    start: int  # of the words that lead up to it
    end: int


def namings(text: str, is_taken: Callable[[str], bool]) -> Iterator[Naming]:
    """`is_taken` knows the words that name something else, as in "as Lot suggested"."""
    is_caseless = text.islower() or (text.isupper() and len(text.lower()) == len(text))
    text = text.lower() if is_caseless else text
    for pattern in (*_NAMINGS, *(_CASELESS_NAMINGS if is_caseless else ())):
        for found in pattern.finditer(text):
            typed = found["quoted"] or found["name"] or found["loose"]
            typed = typed.removesuffix("'s") if found[0].rstrip(")").endswith(" name") else typed
            if found["lead"] == "form" and _MEANS_FROM.search(text[max(found.start() - 80, 0) : found.start()]):
                continue
            if found["lead"].lower() not in _SLIGHT_LEADS or not is_taken(typed):
                yield Naming(army_name(typed), found.start("lead"), found.end())

"""Stretches of a letter that are kept whole, since they name more places or players than a clause has room for."""

import re

from resolvers.conquest.world import World
from resolvers.reader.vocabulary import MOVE

GIVE_UP, ALLY = "relinquish", "ally"
START, KEEP = "start", "keep"  # They only add to a move: where it starts, and who is to own what it takes.

_END = r"(?=\s*(?:[.;!?()]|$|\s[-–—]\s|,?\s(?:please|thanks)\b))"
_HEDGES = (
    "if|unless|(?:as|so) long|provided|depending|should the|when|maybe|perhaps|probably|or|I'll confirm"
    "|(?<!use )(?<!for )(?:next|later)|but(?! put| place)"
)
_AS_IT_STANDS = r"(?!(?: \([^)]{1,40}\))?,? (?:sorry|no|I mean|actually|to use|for|which)\b)"
_END_OF_A_TRADE = rf'(?:{_END}|(?=,?"|,? (?:{_HEDGES})\b))'  # so that the reader sees what may hold it back
_GIVING_UP = r"\b(?:(?:relinq|abandon|releas|trad|swap|exchang|cash|sacrific)\w*|giv\w+\s(?:\w+\s){0,3}?up)\b"
_FOR_AN_ARMY = r"[^.;!?]{1,60}?(?P<text>\b(?:for|and|to\sget|with)\s[^.;!?]{0,30}?\barmy\b[^.;!?]{0,60}?)"
# These verbs and links have other uses, so the territory must follow at once and the army must be a new one.
_LETTING_GO = r"\b(?P<verb>drop(?:ping)?|ditch(?:ing)?|forfeit(?:ing)?|cede|surrender(?:ing)?)\s"
_A_NEW_ARMY = r"(?:\w+\s){0,3}?(?:an|(?:a|the)\snew|another|one)\sarmy\b[^.;!?]{0,60}?)"
_IN_RETURN = r",?\s(?:in\s(?:exchange|return)\s)?(?P<text>(?:for|and|so|to\s(?:get|give|gain|raise))\s" + _A_NEW_ARMY
_PARTNER = re.compile(r"\b(?P<verb>(?:ally|partner|with)\s?:)(?P<text>)", re.IGNORECASE)
_IS_MY_PARTNER = re.compile(r"(?P<verb>)\b(?P<name>\w+)\s(?P<text>is\smy\s(?:partner|teammate))\b", re.IGNORECASE)
_NAME = r"[\w'-]{1,40}(?:\s[\w'-]{1,40})?"
_PRIZE = r"(?:it|the\s(?:territory|land|spoils|prize|province|place))"
_FOR_WHOM = re.compile(
    rf"\b(?:with|w|alongside|and\sI|together|joint)\b[^.;!?]{{1,100}}?(?P<text>\bfor\s{_NAME}){_END}", re.IGNORECASE
)
_SOMEONE = r"(?!(?:and|will|can|to)\b)[\w'-]{1,40}\s(?:(?:is\s)?to\s|will\s|can\s|should\s)?"
_ON_WINNING = r"(?:\b(?:if|when)\swe\s(?:win|take\sit),?\s)?"


def wordings_for(world: World) -> dict[str, tuple[re.Pattern[str], ...]]:
    """By act."""
    spellings = sorted((name for territory in world.regions for name in territory.spellings), key=len, reverse=True)
    place = rf"(?:the\s)?(?:{'|'.join(map(re.escape, spellings))})\b"
    gloss = rf"(?:\s\({place}\)|\s{place})?"  # the code after the name, or the name after the code
    long_way = rf"\b(?P<text>(?:via|through)\s{place}(?:(?:,?\s(?:and\s|then\s)+|,\s?|\s?-?>\s?){place}){{1,8}})"
    # "she gets it", "it goes to me", "Owner: Ann", "Ann is the owner", "it's for him", "I mean for Ann"
    keeper = rf"""(?P<verb>{_ON_WINNING})(?P<text>\b(?:
        {_SOMEONE}(?:gets?|keeps?|owns?|takes?|have)\s{_PRIZE} | \w+\sto\s(?:own|keep)
        | (?:{_PRIZE}|territory|land)\s(?:go(?:es|ing)\s|(?:is\s)?to\sgo\s|(?:will|should|can)\sgo\s)to\s{_NAME}
        | on\s(?:\w+'s|my|his|her)\sbehalf | on\sbehalf\sof\s{_NAME}
        | (?:{_PRIZE}(?:'s|\sis)|(?:{_PRIZE}|{place})\s(?:will\sbe|to\sbe|becomes))\s(?:mine|his|hers|\w+'s)
        | (?:new\s)?(?:owner|keeper)(?:\safter(?:wards)?)?(?::|\sis|\sto\sbe|\swill\sbe)?\s{_NAME}
        | (?!to\b)\w+\s(?:is|shall\sbe|will\sbe|is\sto\sbe)\sthe\s(?:owner|keeper) | \w+\stakes?\sownership
        | \w+(?:'s|'ll\sbe)\sthe\s(?:owner|keeper)
        | (?:it(?:'s|\sis)|^|(?<=mean\s)|(?<=meant\s))\s?for(?::\s?|(?<!^for)\s)(?!the\b|now\b)\w+
        | (?:who\sgets|winner\skeeps)\sit:\s?\w+
    )(?:\sif\swe\swin|\safterwards)?)(?:{_END}|(?=,\s(?:I|it|he|she)\b))"""
    keeper_of_place = rf"(?P<verb>)(?P<text>\b{_SOMEONE}(?:keeps|gets|owns)\s{place}){_END}"
    heir_of_place = rf"(?P<verb>)(?P<text>\b{place}\s(?:goes|(?:is\s)?to\sgo|will\sgo)\sto\s(?P<name>\w+)){_END}"
    start = rf"^(?P<verb>from|army|origin|source|start(?:ing\s(?:point|from))?)\s?(?P<text>:\s?{place}{gloss})(?!\s\w)"
    setting_out = rf"\b(?P<verb>(?:I|we)\s(?:start|set\s(?:off|out))|starting)\s(?P<text>from\s{place})"
    given_up = (
        _GIVING_UP + _FOR_AN_ARMY,
        rf"{_GIVING_UP}\s{place}{_IN_RETURN}",
        _LETTING_GO + place + _IN_RETURN,
        rf"\b(?P<verb>let(?:ting)?)\s{place}\s(?P<text>go\b(?!\s(?:in)?to\b)[^.;!?]{{0,30}}?\barmy\b[^.;!?]{{0,60}}?)",
    )
    return {
        GIVE_UP: (
            re.compile(
                rf"{_GIVING_UP}[^.;!?]{{1,60}}?(?P<text>\bfor\san\sarmy\sin\s{place}{gloss}){_AS_IT_STANDS}",
                re.IGNORECASE,
            ),
            *(re.compile(words + _END_OF_A_TRADE, re.IGNORECASE) for words in given_up),
        ),
        ALLY: (_FOR_WHOM, _PARTNER, _IS_MY_PARTNER),
        KEEP: (
            re.compile(keeper, re.IGNORECASE | re.VERBOSE),
            *(re.compile(words, re.IGNORECASE) for words in (keeper_of_place, heir_of_place)),
        ),
        START: (re.compile(start, re.IGNORECASE), re.compile(setting_out, re.IGNORECASE)),
        MOVE: (re.compile(long_way, re.IGNORECASE),),
    }

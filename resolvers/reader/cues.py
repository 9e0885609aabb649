"""The words by which a reply shows what it wants done with an order that stands. They are sought in the bare text."""

import re
from collections.abc import Iterator
from functools import cached_property

from resolvers.reader.vocabulary import spelled_out


class _AnyOf:
    """A word list as a pattern. It is compiled when first used, since most commands read no reply."""

    def __init__(self, word_list: str, *, unless_after: str = "") -> None:
        self._word_list, self._unless_after = word_list, unless_after

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        phrases = "|".join(map(re.escape, sorted(spelled_out(self._word_list), key=len, reverse=True)))
        barred = "".join(f"(?<!{re.escape(words)} )" for words in spelled_out(self._unless_after))
        return re.compile(rf"(?<![\w']){barred}(?:{phrases})(?![\w'])", re.IGNORECASE)

    def search(self, text: str) -> re.Match[str] | None:
        return self._pattern.search(text)

    def match(self, text: str, start: int = 0) -> re.Match[str] | None:
        return self._pattern.match(text, start)

    def fullmatch(self, text: str) -> re.Match[str] | None:
        return self._pattern.fullmatch(text)

    def finditer(self, text: str, start: int, end: int) -> Iterator[re.Match[str]]:
        return self._pattern.finditer(text, start, end)

    def removed_from(self, text: str) -> str:
        return self._pattern.sub("", text)


_DENIAL = "no, not [a|to], n't, nothing [to], no (other|further), no need to, never"
_SLIP = "mistake, error, typo, oops, whoops, argh, autocorrect, fat fingers"
_FAULT = f"""{_SLIP}, wrong, correction[s], amend[ment], alter, change, fix, substitute, edit, adjust,
    (switch|swap) (it|them)"""
_SWITCH = "change[d], switch[ed], swap[ped], amend[ed], alter[ed], replace[d], correct (it|that|the|mine)"
_COMMAND = (
    f"{_SWITCH}, make (the|this|that|it|them|those), let it be, bump, reduce, increase, redirect, divert, reroute"
)
_MODAL = "(should|shd|shud|must|ought to|meant to|supposed to|has to|have to|need to|needs to)"
_BE = "(be|have been|say|read|go|come|head|start|join|appear|turn up|attack)"
_EXCHANGE = f"{_COMMAND}, read, ->, =>, becomes, {_MODAL} (be|have been|say)"
_INSTEAD = """instead, in (its|their|his|her) place, [i] (meant|ment), i mean, intended for, supposed to,
    i('d| would) (sooner|rather|prefer), i prefer"""
_SECOND_THOUGHT = """actually, after all, on reflection, second thought[s], rather, better, (up|down) to, increased,
    reduced, will (do|suffice), (is|are|be) (enough|plenty|sufficient)"""
_AS_IT_IS = """still, proceed[s], continue[s], (go|goes) ahead, as (planned|before|ordered|it is|they are), stand[s],
    unchanged, same, (is|are|looks) (right|fine|correct|good|ok|okay), ok, confirm[ed|ing]"""
_DROP = "cancel|scrap|scrub|bin|delete|remove|erase"
_IT = "(it|this|that) [one|order|line]"

# What a statement asks for
FINDS_FAULT = _AnyOf(_FAULT, unless_after=_DENIAL)
OWNS_A_SLIP = _AnyOf(_SLIP)
SWITCHES = _AnyOf(_SWITCH, unless_after=_DENIAL)  # after which "from Kent to Essex" may be no journey
COMMANDS = _AnyOf(_COMMAND)
EXCHANGES = _AnyOf(_EXCHANGE, unless_after=_DENIAL)  # so that what is named first may be what goes
SAYS_INSTEAD = _AnyOf(_INSTEAD, unless_after=_DENIAL)
PRESCRIBES = _AnyOf(
    f"""{_MODAL} [all] {_BE}, can [all] {_BE},
    (can|could) (it|that|this|those|these|they) be, will (do|suffice), (is|are) enough,
    to (read|start), (is|are|was|were) (for|meant|intended), (is|be) better, more (use|good)"""
)
PUTS_RIGHT = _AnyOf(f"{_FAULT}, {_EXCHANGE}, {_MODAL}, {_INSTEAD}, {_SECOND_THOUGHT}", unless_after=_DENIAL)
NARROWS = re.compile(r"\b(?:only|just|all(?! the \D{5}))\b", re.IGNORECASE)  # with a number
SINGLES_OUT = _AnyOf("it is, it's, its")
REJECTS = _AnyOf("not, rather than, instead of, than")
KEEPS_THE_REST = _AnyOf("same (army|road|route|way|march|destination|target|number|size)")
REAFFIRMS = _AnyOf(_AS_IT_IS)
DROPS_IT = _AnyOf(
    f"""({_DROP}) [them], ({_DROP}|withdraw) {_IT}, scratch this [one],
    (take|cross|strike|call|leave) {_IT} (off|out)"""
)
DROPS_THE_ORDER = _AnyOf(f"({_DROP}|withdraw) (my|the|that|this) order")
POLITENESS = _AnyOf(
    "no, please, pls, just, so, do, kindly, actually, then, after all, (can|could|would) (you|we), you can"
)

# What shows that it asks for something else, or for nothing
ADDS = _AnyOf(
    """also, as well, too, add, plus, forgot, along, each, other, again, twice, double, except, follow, besides, repeat,
    extra, addition[s|al], back them up, at home, the same (to|for|with|offer|in), same (to|for|with|offer)"""
)
OF_LETTERS = _AnyOf("email[s], e-mail[s], mail[s], note[s], copies, address, password")
SHARES_OUT = _AnyOf("as well as, in addition, split, divide, way (round|around|about), then, after that, later, so far")
SUPPOSES = _AnyOf("would be, would have, would make", unless_after="i, we")
JESTS = _AnyOf("ha ha, haha, my foot, in theory, as if")
RETRACTS = _AnyOf("kidding, joking, (keep|leave) it, actually (don't|no|do not), i mean")
REQUESTS = re.compile(  # in the shape of a question
    r"(?:can|could|may|might|would) "
    r"(?:you|we (?:have|change|swap)|i (?:have|make|change|swap|switch)|it|that|this|th[eo]se|the|my)\b",
    re.IGNORECASE,
)
NOT_COUNTED = _AnyOf("army, armies, change[s], correction[s], amendment[s], edit[s], of us")  # by any order

# Its other words
ANY_UNITS = _AnyOf("army, armies, men, troops, soldiers, models, figures, force[s], lads, chaps, guy[s], units, strong")
EXPLAINED = _AnyOf(
    f"""{_FAULT}, {_EXCHANGE}, {_INSTEAD}, {_MODAL}, {_SECOND_THOUGHT}, {_AS_IT_IS}, try, quantity, qty, number,
    amount, sum, figure, size, destination, target, origin, recipient, partner, ally, owner, level, lvl, realm,
    territory, column, stack, party, detachment, trip, route, road, job, start[s], appear, turn up, point, ones, chaps,
    guy, fewer, less, knock, re"""
)
NAMES_A_PART = _AnyOf("partner, ally, owner, target, destination, recipient")
REACHES_THEM = _AnyOf("gets, can have, instead")  # after a player's name, which then does not begin a remark
WAS_MEANT = _AnyOf("(was|were) (meant|supposed) to")  # which is of the past only after "I"
LABELS = _AnyOf(f"{_FAULT}, re, in, for, to, on, at, the, army, king, place, realm")  # before the "order 2" cited
AN_HOUR = re.compile(r"at \w+(?:[.,!]|$)", re.IGNORECASE)
ITEM = re.compile(
    r"(?<![\w#])(?:(?:order|item|line|number|serial|para|no\.) ?#?|#) ?(\d{1,3})\b(?! ?(?:and|&|-|,) ?\d)",
    re.IGNORECASE,
)
LISTS_NUMBERS = re.compile(r"\b\d{1,2}(?:,| and| &) \d{1,2}\b(?! \w+ (?:in|to|for|from)\b)")  # of orders, most likely

# A number that is a difference
MORE = re.compile(r"\b(?:another|a further) (\w+)|(\w+) (?:more|extra)\b(?! (?:than|thing|time|turn))", re.IGNORECASE)
FEWER = re.compile(r"\b(\w+)(?= (?:[a-z]+ )?(?:fewer|less|off the)\b(?! than))", re.IGNORECASE)
BY = re.compile(r"\bby (\w+)", re.IGNORECASE)
HINTS_AT_A_DIFFERENCE = re.compile(
    r"\b(?:off|away|back|minus|plus|on top|out(?! of)|(?:up|down)(?! to| in))\b|(?<!\S)[+-] ?\d", re.IGNORECASE
)
RAISES = _AnyOf("increase[d], raise[d], up, bump[ed]")
LOWERS = _AnyOf("reduce[d], lower[ed], cut, down, drop[ped], trim[med]")

# For a reply that has changed nothing
ACKNOWLEDGES = _AnyOf(
    """(all|is|are|'s|looks|look|seems) [all] (correct|right|good|fine|in order), perfect, spot on, noted, received,
    confirmed, understood, no (change|changes|errors), nothing to (add|fix|change), orders stand, what i meant,
    (do not|don't) (cancel|change) anything"""
)
ASKS_SOMETHING = _AnyOf(
    """kindly, (can|could|would) you, (has|is|are|needs) to (be|go|stay), (i|we|he|they)('d| would) (better|rather),
    (is|are) (withdrawn|deferred|postponed|cancelled|off|enough), (needs|need) (changing|fixing), (can|could) be,
    (i|we) (do not|don't|no longer) (want|need) (it|that|them|this|those|one), only (stands|applies|counts), postpone,
    after all, otherwise, (do|did) mean, (off|out) for now, would be better, make it, change (it|that|this), use that,
    instead, on my own, going in alone, not that one, half (that|as) many, (one|two|three|four|five)'s enough"""
)
COURTEOUS = re.compile(
    r"\bplease\b(?! (?:let|contact|tell|send me|note|excuse|forgive|pass|say|give my|keep|leave|do|find))"
)
DOES_SOMETHING = re.compile(  # whatever the verb: "Turn that into a no"
    r"(?!leave|keep|got|love|like|thank|hope|see|is|was|does|did|has|if|and|but|all|so|with|for)"
    r"[a-z]+(?<!ed)(?<!ing) (?:(?:it|that|them) (?:in)?to|the \w+ into)\b|add\b",
    re.IGNORECASE,
)
LEAVES_IT = _AnyOf(
    """(do not|don't|never|no need to) (cancel|change|alter|scrap|touch|drop|remove|tell|let on),
    leave (it|that|them|everything)"""
)

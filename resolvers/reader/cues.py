"""The words by which a reply shows what it wants done with an order that stands. They are sought in the bare text."""

import re

from resolvers.reader.vocabulary import spelled_out


def _any_of(word_list: str, *, unless_after: str = "") -> re.Pattern[str]:
    phrases = "|".join(map(re.escape, sorted(spelled_out(word_list), key=len, reverse=True)))
    barred = "".join(f"(?<!{re.escape(words)} )" for words in spelled_out(unless_after))
    return re.compile(rf"(?<![\w']){barred}(?:{phrases})(?![\w'])", re.IGNORECASE)


_DENIAL = "no, not [a|to], n't, nothing [to], no (other|further), no need to, never"
_FAULT = """wrong, mistake, error, typo, oops, whoops, argh, correction[s], amend[ment], alter, change, fix, substitute,
    autocorrect, edit, adjust, (switch|swap) (it|them)"""
_SWITCH = "change[d], switch[ed], swap[ped], amend[ed], alter[ed], replace[d], correct (it|that|the|mine)"
_EXCHANGE = f"""{_SWITCH}, read, ->, =>, becomes, (is|are) now, make (the|this|that|it|them|those), let it be,
    (can|could) (it|that|this|those|these|they) be,
    (should|shd|shud|must|ought to|meant to|supposed to|has to|have to|need to|needs to) (be|have been|say)"""
_INSTEAD = "instead, in (its|their|his|her) place"
_REPLACEMENT = f"{_INSTEAD}, should, shd, ought, meant, ment, i mean, intended, supposed"
_PREFERENCE = f"""{_REPLACEMENT}, rather, must, redirect[ed], divert[ed], reroute[d], actually, after all,
    on reflection, second thought[s], better, sooner, prefer, same, bump[ed], increase[d], reduce[d], (up|down) to,
    downgrade, will (do|suffice), (is|are|be) (enough|plenty|sufficient), more (use|good), passes to, try"""
_AS_IT_IS = """still, proceed[s], continue[s], (go|goes) ahead, as (planned|before|ordered|it is|they are), stand[s],
    unchanged, same, (is|are) (right|fine|correct|good|ok|okay), confirm[ed|ing]"""
_DROP = "(cancel|scrap|scratch|scrub|bin|delete|remove|erase|withdraw|strike)"
_IT = "(it|this|that) [one|order|line]"

# What a statement asks for
FINDS_FAULT = _any_of(_FAULT, unless_after=_DENIAL)
SWITCHES = _any_of(_SWITCH, unless_after=_DENIAL)  # after which "from Kent to Essex" may be no journey
EXCHANGES = _any_of(_EXCHANGE, unless_after=_DENIAL)  # so that what is named first may be what goes
SAYS_INSTEAD = _any_of(_INSTEAD)
REPLACES = _any_of(_REPLACEMENT, unless_after=_DENIAL)
PUTS_RIGHT = _any_of(f"{_FAULT}, {_EXCHANGE}, {_PREFERENCE}", unless_after=_DENIAL)
SINGLES_OUT = _any_of("it is, it's, its")  # "it's the Guard that goes"
REJECTS = _any_of("not, rather than, instead of, than")
REAFFIRMS = _any_of(_AS_IT_IS)
APOLOGISES = _any_of("sorry, soz, apologies, my (mistake|bad|fault)")
ADDS = _any_of("also, as well, too, add, plus, forgot, along, each, other, again, twice, double, except")
SHARES_OUT = _any_of("as well as, in addition, split, divide, way (round|around|about)")
NARROWS = re.compile(r"\b(?:only|just|all(?! the \D{5}))\b", re.IGNORECASE)  # with a number
DROPS_IT = _any_of(f"{_DROP} [them|my order|the order], {_DROP} {_IT}, (take|cross|strike|call|leave) {_IT} (off|out)")
POLITENESS = _any_of("no, please, pls, just, so, do, kindly, actually, then, after all, (can|could|would) you, you can")

# Its other words
ANY_UNITS = _any_of(
    "army, armies, men, troops, soldiers, models, figures, force[s], lads, chaps, guy[s], units, strong"
)
EXPLAINED = _any_of(
    f"""{_FAULT}, {_EXCHANGE}, {_PREFERENCE}, {_AS_IT_IS}, quantity, qty, number, amount, sum, figure, size,
    destination, target, origin, recipient, partner, ally, owner, level, lvl, realm, territory, column, stack, party,
    detachment, trip, route, road, job, start[s], appear, turn up, point, ones, chaps, guy, fewer, less, knock, re"""
)
REACHES_THEM = _any_of("gets, can have, instead")  # after a player's name, which then does not begin a remark
WAS_MEANT = _any_of("(was|were) (meant|supposed) to")  # which is of the past only after "I"
ITEM = re.compile(
    r"(?<![\w#])(?:(?:order|item|line|number|serial|para|no\.) ?#?|#) ?(\d{1,3})\b(?! ?(?:and|&|-|,) ?\d)",
    re.IGNORECASE,
)
LISTS_NUMBERS = re.compile(r"\b\d{1,2}(?:,| and| &) \d{1,2}\b(?! \w+ (?:in|to|for|from)\b)")  # of orders, most likely

# A number that is a difference
MORE = re.compile(r"\b(?:another|a further) (\w+)|(\w+) (?:more|extra)\b(?! (?:than|thing|time|turn))", re.IGNORECASE)
FEWER = re.compile(r"\b(\w+)(?= (?:[a-z]+ )?(?:fewer|less|off the)\b(?! than))", re.IGNORECASE)
BY = re.compile(r"\bby (\w+)", re.IGNORECASE)
RAISES = _any_of("increase[d], raise[d], up, bump[ed]")
LOWERS = _any_of("reduce[d], lower[ed], cut, down, drop[ped], trim[med]")

# For a reply that has changed nothing
ACKNOWLEDGES = _any_of(
    """(all|is|are|'s|looks|look|seems) [all] (correct|right|good|fine|in order), perfect, spot on, noted, received,
    confirmed, understood, no (change|changes|errors), nothing to (add|fix|change), orders stand, what i meant,
    (do not|don't) (cancel|change) anything"""
)
ASKS_SOMETHING = _any_of(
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
LEAVES_IT = _any_of(
    """(do not|don't|never|no need to) (cancel|change|alter|scrap|touch|drop|remove|tell|let on),
    leave (it|that|them|everything)"""
)

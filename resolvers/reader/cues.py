"""The words by which a reply shows what it wants done with an order that stands. They are sought in the bare text."""

import re

from resolvers.reader.vocabulary import spelled_out


def _any_of(word_list: str, *, unless_after: str = "") -> re.Pattern[str]:
    phrases = "|".join(map(re.escape, sorted(spelled_out(word_list), key=len, reverse=True)))
    barred = "".join(f"(?<!{re.escape(words)} )" for words in spelled_out(unless_after))
    return re.compile(rf"(?<![\w']){barred}(?:{phrases})(?![\w'])", re.IGNORECASE)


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
FINDS_FAULT = _any_of(_FAULT, unless_after=_DENIAL)
OWNS_A_SLIP = _any_of(_SLIP)
SWITCHES = _any_of(_SWITCH, unless_after=_DENIAL)  # after which "from Kent to Essex" may be no journey
COMMANDS = _any_of(_COMMAND)
EXCHANGES = _any_of(_EXCHANGE, unless_after=_DENIAL)  # so that what is named first may be what goes
SAYS_INSTEAD = _any_of(_INSTEAD, unless_after=_DENIAL)
PRESCRIBES = _any_of(
    f"""{_MODAL} [all] {_BE}, can [all] {_BE},
    (can|could) (it|that|this|those|these|they) be, will (do|suffice), (is|are) enough,
    to (read|start), (is|are|was|were) (for|meant|intended), (is|be) better, more (use|good)"""
)
PUTS_RIGHT = _any_of(f"{_FAULT}, {_EXCHANGE}, {_MODAL}, {_INSTEAD}, {_SECOND_THOUGHT}", unless_after=_DENIAL)
NARROWS = re.compile(r"\b(?:only|just|all(?! the \D{5}))\b", re.IGNORECASE)  # with a number
SINGLES_OUT = _any_of("it is, it's, its")
REJECTS = _any_of("not, rather than, instead of, than")
KEEPS_THE_REST = _any_of("same (army|road|route|way|march|destination|target|number|size)")
REAFFIRMS = _any_of(_AS_IT_IS)
DROPS_IT = _any_of(
    f"""({_DROP}) [them], ({_DROP}|withdraw) {_IT}, scratch this [one],
    (take|cross|strike|call|leave) {_IT} (off|out)"""
)
DROPS_THE_ORDER = _any_of(f"({_DROP}|withdraw) (my|the|that|this) order")
POLITENESS = _any_of(
    "no, please, pls, just, so, do, kindly, actually, then, after all, (can|could|would) (you|we), you can"
)

# What shows that it asks for something else, or for nothing
ADDS = _any_of(
    """also, as well, too, add, plus, forgot, along, each, other, again, twice, double, except, follow, besides, repeat,
    extra, addition[s|al], back them up, at home, the same (to|for|with|offer|in), same (to|for|with|offer)"""
)
OF_LETTERS = _any_of("email[s], e-mail[s], mail[s], note[s], copies, address, password")
SHARES_OUT = _any_of(
    "as well as, in addition, split, divide, way (round|around|about), then, after that, later, so far"
)
SUPPOSES = _any_of("would be, would have, would make", unless_after="i, we")
JESTS = _any_of("ha ha, haha, my foot, in theory, as if")
RETRACTS = _any_of("kidding, joking, (keep|leave) it, actually (don't|no|do not), i mean")
REQUESTS = re.compile(  # in the shape of a question
    r"(?:can|could|may|might|would) "
    r"(?:you|we (?:have|change|swap)|i (?:have|make|change|swap|switch)|it|that|this|th[eo]se|the|my)\b",
    re.IGNORECASE,
)
NOT_COUNTED = _any_of("army, armies, change[s], correction[s], amendment[s], edit[s], of us")  # by any order

# Its other words
ANY_UNITS = _any_of(
    "army, armies, men, troops, soldiers, models, figures, force[s], lads, chaps, guy[s], units, strong"
)
EXPLAINED = _any_of(
    f"""{_FAULT}, {_EXCHANGE}, {_INSTEAD}, {_MODAL}, {_SECOND_THOUGHT}, {_AS_IT_IS}, try, quantity, qty, number,
    amount, sum, figure, size, destination, target, origin, recipient, partner, ally, owner, level, lvl, realm,
    territory, column, stack, party, detachment, trip, route, road, job, start[s], appear, turn up, point, ones, chaps,
    guy, fewer, less, knock, re"""
)
NAMES_A_PART = _any_of("partner, ally, owner, target, destination, recipient")
REACHES_THEM = _any_of("gets, can have, instead")  # after a player's name, which then does not begin a remark
WAS_MEANT = _any_of("(was|were) (meant|supposed) to")  # which is of the past only after "I"
LABELS = _any_of(f"{_FAULT}, re, in, for, to, on, at, the, army, king, place, realm")  # before the "order 2" cited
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

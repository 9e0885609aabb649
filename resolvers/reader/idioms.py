"""Everyday words that several rulebooks take for an order, but only where nothing else is said with them."""

import re
from collections.abc import Iterable

from resolvers.reader.clauses import Clause
from resolvers.reader.english import ALL
from resolvers.reader.phrases import Phrase, Slot
from resolvers.reader.phrasing import Context, Unclear
from resolvers.reader.tokens import wording_of
from resolvers.reader.vocabulary import MOVE, WANT, Role, Tense, spelled_out

MAY_BE_TALK = "It is not clear whether this is an order.", "If it is, write it in its plain form."

_ASKING = frozenset({Role.WE, Role.PLEASE, Role.WILL, Role.NOW, Role.TOO, Role.FILLER})
_SLIGHT = frozenset(
    spelled_out("""the, my, our, with, to, from, of, on, as, now, hereby, henceforth, please, thanks, sorry, so, also,
        officially, formally, 's, 'm, 're, 'd, am, are, will""")
)
_OVER = r"over|off|ended|finished|terminated|dead|void|dissolved|broken|at\san\send"
_UNASKED = r"\b(?![^.;!?]{0,80}\?)"
_WE_ARE = r"(?:(?<=\bI\s)|(?<=\bwe\s))(?:am|are)\s|(?<=\bI'm\s)|(?<=\bwe're\s)"
_NO_LONGER = (
    rf"(?P<verb>\b(?:is|are)\sno\slonger)\s(?P<text>(?:my|our)\sally){_UNASKED}",
    rf"(?P<verb>(?:{_WE_ARE})no\slonger)\s(?P<text>allied|allies){_UNASKED}",
)


def is_over(treaty: str) -> re.Pattern[str]:
    """Free text for "my alliance with Ann is over". `treaty` matches the noun, and may have a group `verb`."""
    noun = treaty if "<verb>" in treaty else f"(?P<verb>{treaty})"
    state = rf"\sends|(?::|\s-|\sis|\sare)\s(?:now\s|hereby\s)?(?:{_OVER})"
    return re.compile(rf"{noun}(?:\swith(?:\s\w+){{1,2}}?)?(?P<text>{state}){_UNASKED}", re.IGNORECASE)


# The free text that ends one of the player's own alliances. Its clause is for `query_unless_bare`.
ALLIANCE_ENDINGS = (
    is_over(r"(?:^|\b(?:my|our|the)\s)(?:alliance|pact|treaty)"),
    *(re.compile(words, re.IGNORECASE) for words in _NO_LONGER),
    re.compile(r"\b(?P<verb>drop|ditch|dump)\s(?P<name>\w+)\s(?P<text>as\s(?:an|my|our)\sally)", re.IGNORECASE),
)
# The second alliance of "I end the alliance with Ann, and offer one to Bob".
ANOTHER_ALLIANCE = re.compile(
    r"\balliance\b.{0,80}?(?:[.,!]|\band|\bI|'ll|\bwill|'m)\s(?P<verb>(?:offer|propose|offering|proposing)\sone)\sto\s(?P<text>)",
    re.IGNORECASE,
)

# What a vocabulary with named armies takes for "for": "raise 3 archers and add them to the Guard".
ADDED_TO = "and (add|attach) them to"


def query_march_and_merger(clause: Clause) -> None:
    """For a march. With `ADDED_TO`, both armies of "the Host to Rome and add them to the Guard" would go."""
    if clause.armies_after(Role.FOR) and clause.armies[0].led_by is not Role.FOR:
        raise Unclear("This reads as a march and a merger in one.", "Merge them once they stand together.")


def all_but_those_named(clause: Clause, armies: Iterable[str]) -> list[str]:
    """For a clause with an "except", whose named armies are the very ones that are not meant."""
    exception = next(phrase for phrase in clause.phrases if phrase.head.role is Role.EXCEPT)
    others = [army for army in armies if army not in clause.armies_after()]
    if clause.goods.amount != ALL or clause.source or clause.armies[0].start < exception.start or not others:
        raise Unclear("It is not clear which armies are meant.", "Name each one that is.")
    return others


def query_unless_bare(clause: Clause, context: Context) -> None:
    """For a statement that gives an order. Any more words may change its sense: "…is over a year old"."""
    remark = context.focus.remark
    is_framed = context.focus.near and (remark.unknown or (remark.player and remark.player.led_by))  # "For Ann, …"
    # Words that the reader passes over elsewhere count here: "…is dead good", "…would be nice".
    heads = (*(phrase.head for phrase in clause.phrases), *filter(None, [clause.goods.owner]))
    passed_over = clause.wording - wording_of(heads) - _SLIGHT
    if is_framed or passed_over or clause.goods.counted or not clause.marks <= {*_ASKING, Role.PLAYER, Role.POSSESSIVE}:
        raise Unclear(*MAY_BE_TALK)


def query_unless_named(clause: Clause, context: Context) -> None:
    """After talk of other players, "the alliance" may be theirs."""
    is_joined = context.focus.near and len(context.focus.remark.phrases) == 1  # "Ann and I"
    if context.focus.player and not (clause.player or is_joined) and not clause.wording & {"our", "we", "we're"}:
        raise Unclear("It does not say with whom.", "Name the player.")


def query_unless_meant(clause: Clause, context: Context, idioms: re.Pattern[str]) -> None:
    """For a clause that gave orders."""
    query_idioms(clause, context, idioms)
    if context.heading.theirs and not clause.marks & {Role.WE, Role.PLEASE}:
        raise Unclear("It stands under another player's name.", "If it is yours, send it by itself.")


def query_idioms(clause: Clause, context: Context, idioms: re.Pattern[str]) -> None:
    """A verb that begins as `idioms` does must be a plain command: "park the Guard at Rome", not "a park at Rome"."""
    at = next((at for at, phrase in enumerate(clause.phrases) if _is_idiom(phrase, idioms)), None)
    if at is None:
        return
    is_framed = context.focus.near and context.focus.remark.unknown
    is_a_topic = clause.phrases[at].head.sense.tense is Tense.NOUN and Role.PLEASE not in clause.marks
    is_told = clause.unknown or clause.marks & {Role.IS, Role.HAS}
    if is_framed or is_a_topic or is_told or not _commands(clause.phrases, at):
        raise Unclear(*MAY_BE_TALK)


def _is_idiom(phrase: Phrase, idioms: re.Pattern[str]) -> bool:
    return phrase.slot is Slot.VERB and bool(idioms.match(phrase.head.text))


def _commands(phrases: list[Phrase], at: int) -> bool:
    """Whether only the player, or an army of theirs, stands before the verb."""
    lead = [phrase.head for phrase in phrases[:at]]
    if lead and lead[-1].role is Role.THE:
        return False
    is_wished = phrases[at].led_by is Role.TO  # "I want to"
    return all(word.role in {*_ASKING, Role.THE, Role.ARMY} or (is_wished and word.value == WANT) for word in lead)


def describes_an_alliance(clause: Clause) -> bool:
    """As "I have an alliance with Ann" and "I am wary of a pact with Ann" do. Neither offers one."""
    is_a_noun = all(verb.text.casefold() in ("alliance", "pact", "peace") for verb in clause.verbs)
    is_said_of_us = is_a_noun and bool(clause.wording & {"am", "i'm", "we're", "are"})
    return is_said_of_us or bool(clause.marks & {Role.IS, Role.HAS})


def query_unless_announced(clause: Clause, other: str) -> None:
    """Only "now" makes an offer of "Ann and I are allies"."""
    if clause.unknown or not clause.wording & {"now", "hereby", "henceforth"}:
        raise Unclear("It is not clear whether this offers an alliance.", f"If it does, say “ally with {other}”.")


def goes_home(clause: Clause, context: Context) -> bool:
    """Whether it leads to the player's own capital, and neither away from there nor to another's."""
    words = clause.wording
    is_plain = MOVE in clause.acts and clause.marks <= {*_ASKING, Role.THE} and not clause.player
    leaves = words & {"of", "away", "out"} or ("from" in words and not clause.origin)
    if not is_plain or leaves or len(clause.verbs) > 1:
        return False
    is_ours = not ("the" in words and context.focus.player) and not words & {"his", "her", "their", "enemy"}
    is_led_to = "to" in words and not any(phrase.led_by for phrase in clause.phrases if phrase.slot is Slot.VERB)
    names_an_army = any("home" in name.casefold() for name in clause.armies_after())  # the Home Guard
    return ("home" in words and not names_an_army) or ("capital" in words and is_led_to and is_ours)

"""Whether words that fit a change to an order also ask for it. Much talk would fit one: "Kent is lovely in May"."""

from collections.abc import Sequence

from msgspec import Struct

from resolvers.orders import Order
from resolvers.reader import cues
from resolvers.reader.fitting import Fit
from resolvers.reader.statements import Statement
from resolvers.reader.vocabulary import Role


class Tone(Struct, frozen=True):
    """What the rest of a sentence, and of its message, shows."""

    is_cued: bool  # by words that name nothing: "sorry", "on reflection"
    finds_fault: bool  # somewhere in the message
    opens_with_chatter: bool
    shares_out: bool  # it makes more orders, and so is no change to one
    says_the_same: bool  # "same road, but to Kent"


def tone_of(statements: Sequence[Statement], words: str, *, finds_fault: bool) -> Tone:
    return Tone(
        is_cued=bool(cues.APOLOGISES.search(words)) or any(s.puts_right and not s.parts for s in statements),
        finds_fault=finds_fault,
        opens_with_chatter=any(s.unknown and not s.parts for s in statements[:1]),
        shares_out=bool(cues.SHARES_OUT.search(words)) or any(s.adds and s.parts and not s.is_talk for s in statements),
        says_the_same="same" in words.casefold().split(),
    )


def is_asked_for(fit: Fit, group: Sequence[Statement], tone: Tone) -> bool:
    """The weaker the signs of a change, the fewer strange words there may be beside them."""
    unknown, contrasts = sum(s.unknown for s in group), any(s.contrasts for s in group)
    if fit.is_cited:
        return unknown <= 1
    if len(fit.new) > 1 and not (fit.is_named or contrasts or any(s.refers_back for s in group)):
        return tone.is_cued and not (unknown or fit.shared) and all(s.is_a_fragment for s in group)
    if any(s.puts_right for s in group):
        if fit.is_anchored:
            return unknown <= 1 + fit.is_named
        is_worded = tone.is_cued or any(cues.PUTS_RIGHT.search(s.words) for s in group)
        return not unknown and (is_worded or not tone.opens_with_chatter)
    return not unknown and _is_implied(fit, group, tone)


def _is_implied(fit: Fit, group: Sequence[Statement], tone: Tone) -> bool:
    """With no word for a change, it must name the order, or be one that would replace it if given in full."""
    is_terse = all(s.is_a_command or s.is_a_fragment for s in group)
    renames = [part.sort for part in fit.new] == [Role.NEW_NAME] and fit.is_recalled
    if renames or fit.is_named or (fit.is_listed and all(s.is_a_fragment for s in group)):
        return True
    if tone.is_cued or tone.finds_fault:
        return is_terse or is_pointed_at(fit, group)
    return is_terse and is_pointed_at(fit, group) and fit.outcomes[0].topic() == fit.order.topic()


def is_pointed_at(fit: Fit, group: Sequence[Statement]) -> bool:
    is_a_route = any(part.link is Role.VIA for part in fit.new)  # which only a journey can have
    return bool(fit.shared or fit.is_recalled or is_a_route or any(statement.refers_back for statement in group))


def outweighs(fit: Fit, whole_orders: Sequence[Order], group: Sequence[Statement], tone: Tone) -> bool:
    """Whether words that would do for new orders are a change all the same."""
    if tone.says_the_same and [order.topic() for order in whole_orders] == [fit.order.topic()]:
        return True
    if any(part.step < 0 or (part.rejected and part.sort is Role.PLACE) for s in group for part in s.parts):
        return bool(fit.shared)
    replaces = any(cues.REPLACES.search(s.words) for s in group)
    refers_back, puts_right = any(s.refers_back for s in group), any(s.puts_right for s in group)
    if whole_orders != fit.outcomes:
        return (fit.is_cited and puts_right) or (replaces and refers_back and not fit.is_anchored)
    is_outright = (replaces and refers_back) or any(cues.SAYS_INSTEAD.search(s.words) for s in group)
    is_outright |= tone.finds_fault and bool(cues.SINGLES_OUT.match(group[0].words))
    return is_outright or fit.is_cited or (fit.is_named and puts_right)

"""Whether words that fit a change to an order also ask for it. Much talk would fit one: "Kent should be safe".

A change is made only on one of the grounds here. Anything less may earn a query, in `loose_ends.py`.
"""

from collections.abc import Sequence

from msgspec import Struct

from resolvers.orders import Order
from resolvers.reader import cues
from resolvers.reader.fitting import Fit
from resolvers.reader.parts import LEVEL, Part
from resolvers.reader.statements import Statement
from resolvers.reader.vocabulary import Role


class Request(Struct, frozen=True):
    """Statements that fit one change, with their surroundings."""

    fit: Fit
    group: Sequence[Statement]
    sentence: Sequence[Statement]
    finds_fault: bool  # this sentence does, or the one before: "wrong army"
    follows_chatter: bool  # so that an "it" may be something outside the game
    of_letters: bool  # the message speaks of mail, which is then likely to be that thing

    @property
    def words(self) -> str:
        return " ".join(statement.words for statement in self.group)

    @property
    def parts(self) -> list[Part]:
        return [part for statement in self.group for part in statement.parts]

    @property
    def after(self) -> Sequence[Statement]:
        return self.sentence[self.sentence.index(self.group[-1]) + 1 :]

    @property
    def is_terse(self) -> bool:
        return all(statement.is_a_command or statement.is_a_fragment for statement in self.group)

    @property
    def refers_back(self) -> bool:
        return any(statement.refers_back for statement in self.group)

    @property
    def is_located(self) -> bool:
        """Whether the order is known by more than its being the only one that fits."""
        return self.fit.is_anchored or self.fit.is_recalled or self.fit.is_cited

    @property
    def only_recounts(self) -> bool:
        return all(part.sort in (Role.NUMBER, LEVEL) for part in self.fit.new)


def is_warranted(request: Request) -> bool:
    is_sure = request.fit.is_named and request.fit.is_anchored
    if any(s.unknown > (1 if is_sure and s.puts_right else 0) for s in request.group) or _is_only_mooted(request):
        return False
    if request.of_letters and request.refers_back and not request.is_located:
        return False
    if any(part.step for part in request.parts):
        return _steps(request)
    is_outright = _contrasts(request) or _says_instead(request)
    return is_outright or (not _may_add(request) and any(ground(request) for ground in _LESSER_GROUNDS))


def outweighs(request: Request, whole_orders: Sequence[Order]) -> bool:
    """Whether words that would do for new orders are a change all the same."""
    fit = request.fit
    if any(part.step < 0 or (part.rejected and part.sort is Role.PLACE) for part in request.parts):
        return bool(fit.shared)
    if whole_orders != fit.outcomes:  # "bring him home instead", "same road, but to Kent"
        is_of_its_topic = [order.topic() for order in whole_orders] == [fit.order.topic()]
        is_a_pronoun = _says_instead(request) and request.refers_back and not fit.is_anchored
        return is_a_pronoun or (is_of_its_topic and _keeps_the_rest(request))
    is_said_to_be_wrong = fit.is_named and any(statement.puts_right for statement in request.group)
    return is_said_to_be_wrong or _says_instead(request) or _singles_out(request)


def _is_only_mooted(request: Request) -> bool:
    """As in "5 would be better" and "pay Mark instead, he says"."""
    return bool(cues.SUPPOSES.search(request.words)) or any(statement.disowns for statement in request.after)


def _may_add(request: Request) -> bool:
    """As "and 2 from Kent" may, or "the boat should go to Essex" of a boat that has no order."""
    new = request.fit.new
    is_another_unit = any(part.sort is Role.UNIT and part.definite for part in new)
    is_a_share = len(request.group) == 1 < len(new) and any(part.sort is Role.NUMBER for part in new)
    goes_on = request.group[0].goes_on and not request.only_recounts
    return is_another_unit or ((is_a_share or goes_on) and not request.fit.is_named)


def _steps(request: Request) -> bool:
    """As in "one fewer guard" and "knock two off the Kent purchase". "Two more" alone may be of anything."""
    fit = request.fit
    may_be_bought = fit.new[0].step > 0 and fit.gist.destination and [part.sort for part in fit.old] == [Role.UNIT]
    return len(fit.new) == 1 and request.is_located and (request.is_terse or fit.is_named) and not may_be_bought


def _contrasts(request: Request) -> bool:
    """As in "Essex, not Kent". After "Happy birthday," it takes more than that."""
    first = request.sentence[0]
    is_an_aside = first.unknown and not (first.parts or request.finds_fault or request.fit.is_anchored)
    is_worded = bool(cues.PUTS_RIGHT.search(request.words))
    return any(part.rejected for part in request.parts) and (is_worded or not is_an_aside)


def _says_instead(request: Request) -> bool:
    """As in "Essex instead" and "that was meant for Mark"."""
    is_tagged = any(cues.SAYS_INSTEAD.fullmatch(statement.lead) for statement in request.after[:1])
    is_said = is_tagged or bool(cues.SAYS_INSTEAD.search(request.words))
    return is_said and (request.is_terse or request.fit.is_named or request.refers_back)


def _commands_a_change(request: Request) -> bool:
    """As in "make it 5" and "swap the fort for a boat"."""
    is_commanded = any(statement.is_a_command and cues.COMMANDS.match(statement.lead) for statement in request.group)
    return is_commanded and (request.is_located or not request.follows_chatter or request.finds_fault)


def _names_it(request: Request) -> bool:
    """As in "the new guards should be in Kent" and "train the militia in Kent"."""
    is_asked = any(statement.is_a_command or statement.prescribes for statement in request.group)
    return request.fit.is_named and (is_asked or request.finds_fault)


def _prescribes_it(request: Request) -> bool:
    """As in "that should be 4" and "that army should go to Kent"."""
    is_of_it = any(statement.prescribes and statement.refers_back for statement in request.group[:1])
    return is_of_it and (request.is_located or not request.follows_chatter)


def _recounts(request: Request) -> bool:
    """As in "only 2 to Kent", "guards down to 2" and "ask her for 80", but not "12 on guards"."""
    fit, first = request.fit, request.group[0]
    is_worded = any(statement.prescribes or cues.NARROWS.search(statement.words) for statement in request.group)
    names_what = fit.is_recalled or fit.is_cited or any(part.sort in (Role.UNIT, Role.PLAYER) for part in fit.old)
    repeats_its_verb = any(fit.order.plain().startswith(f"{part.text.casefold()} ") for part in fit.old)
    is_of_it = request.refers_back or fit.is_anchored or repeats_its_verb
    is_commanded = first.is_a_command and is_of_it and not request.follows_chatter
    is_of_a_payee = not first.points_away or fit.gist.player is not None
    is_asked = (is_worded and request.is_located) or (request.is_terse and names_what) or is_commanded
    is_a_cost = any(part.sort is Role.UNIT and part.link is Role.ON and not part.definite for part in fit.old)
    return request.only_recounts and is_asked and is_of_a_payee and not (is_a_cost or _counts_an_army(fit))


def _counts_an_army(fit: Fit) -> bool:
    """The 12 of "the Guard should be 12" is hardly the number of its recruits."""
    return [part.sort for part in fit.old if part.sort is not Role.VERB] == [Role.ARMY] and not fit.gist.new_name


def _answers_a_citation(request: Request) -> bool:
    """As in "order 2: Essex please", but not "order 2: take that, Essex!\""""
    is_all = not any(s.is_a_command for s in request.sentence if s.item is None and s not in request.group)
    return request.fit.is_cited and is_all and all(s.is_bare or s.prescribes for s in request.group)


def _redirects_it(request: Request) -> bool:
    """As in "point that army at Kent" and "via Essex", where the whole order would replace the old one too."""
    fit = request.fit
    is_a_manner = all(part.link is Role.VIA or part.sort is Role.QUALITY for part in fit.new) and request.is_terse
    is_to_a_place = all(part.sort is Role.PLACE and part.link for part in fit.new)
    is_sent = request.group[0].is_a_command and request.refers_back and is_to_a_place
    return (is_a_manner or is_sent or _keeps_the_rest(request)) and fit.outcomes[0].topic() == fit.order.topic()


def _keeps_the_rest(request: Request) -> bool:
    return request.is_terse and any(cues.KEEPS_THE_REST.match(statement.lead) for statement in request.sentence)


def _singles_out(request: Request) -> bool:
    """As in "Wrong army. It's the Guard that goes.\""""
    return request.finds_fault and bool(cues.SINGLES_OUT.match(request.words))


_LESSER_GROUNDS = (
    _commands_a_change,
    _names_it,
    _prescribes_it,
    _recounts,
    _answers_a_citation,
    _redirects_it,
    _singles_out,
)

"""How a turn asks people for what the rules cannot settle, and hears the moderator's last word."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from events.base import Fact, public
from events.desk import ResultChanged
from events.outcomes import ResultOverruled
from events.questions import Answer, Question


class Waiting(Exception):
    """The turn cannot go on. It is resolved again, from the top, as the answers come."""

    def __init__(self, questions: Sequence[Question]) -> None:
        super().__init__(", ".join(question.label for question in questions))
        self.questions = questions


class Decision(Struct, frozen=True):
    """A result that the moderator may change while the turn is held for review."""

    label: str
    result: str
    choices: Sequence[str]
    routine: bool  # nothing happened, so it is listed only on request


class Answers:
    def __init__(
        self,
        given: Mapping[str, Answer] | None = None,  # by the question's key
        overrules: Mapping[str, ResultChanged] | None = None,
        *,
        take_defaults: bool = False,
    ) -> None:
        self._given = given or {}
        self._overrules = overrules or {}
        self._take_defaults = take_defaults
        self.unrecorded: list[Fact] = []
        self.decisions: list[Decision] = []

    def require(self, *questions: Question) -> list[Answer]:
        """The answers, in order. Ask together all that can be asked at once, so that nobody waits on a stranger."""
        unanswered = [question for question in questions if question.key not in self._given]
        if unanswered and not self._take_defaults:
            raise Waiting(unanswered)
        return [self._given.get(question.key, question.default) for question in questions]

    def known(self, question: Question) -> Answer | None:
        """Its answer if it has one, without stopping: for finding which of several chains of questions can go on."""
        return self._given.get(question.key, question.default if self._take_defaults else None)

    def decide(self, label: str, result: str, choices: Sequence[str], rule: str, *, routine: bool = False) -> str:
        """The result that counts: the one by the rules, unless the moderator has put another in its place."""
        overrule = self._overrules.get(label)
        # An earlier overrule can change who fights a later battle, and so leave a later overrule without a meaning.
        if overrule and overrule.result != result and overrule.result in choices:
            self.unrecorded.append(public(ResultOverruled(label, result, overrule.result, overrule.reason), rule))
            result, routine = overrule.result, False
        self.decisions.append(Decision(label, result, choices, routine))
        return result

    def take_overrules(self) -> list[Fact]:
        """The overrules applied since this was last called."""
        overrules, self.unrecorded = self.unrecorded, []
        return overrules

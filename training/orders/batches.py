"""Examples as tensors, shuffled and disguised afresh for each pass, so that the network cannot learn them by heart."""

from collections import Counter
from collections.abc import Sequence
from random import Random

import numpy as np
import torch
from msgspec import Struct
from torch import Tensor
from torch.nn.functional import pad

from resolvers.reader.opinion.outlines import QUERY
from training.fitting import RAREST, Disguise, grouped
from training.orders.examples import Example

_MOST_FEATURES = 10  # more than any word has
_SILENCE = 0.2  # what it is worth to leave a blank unsaid, where naming its word is worth 1
_JOINED = 0.15  # the share of messages that have another joined to them


class Lesson(Struct, frozen=True):
    rows: Tensor  # word × feature
    subjects: Tensor  # word
    allowed: Tensor  # slot × answer
    forms: Tensor  # order
    worth: Tensor  # order × slot × answer


class Batch(Struct, frozen=True):
    rows: Tensor
    subjects: Tensor
    allowed: Tensor
    messages: Tensor  # that each order is in
    forms: Tensor
    worth: Tensor


class Syllabus:
    def __init__(self, drills: Sequence[Example], messages: Sequence[Example]) -> None:
        examples = [*drills, *messages]
        seen = Counter(each for example in examples for word in example.transcript.words for each in word.features)
        self.features = ["", *sorted(feature for feature, times in seen.items() if times >= RAREST)]
        self.forms = [*sorted({each.form.template for example in examples for each in example.outlines}), QUERY]
        self.stock = examples[0].answers.stock
        self._rows = {feature: row for row, feature in enumerate(self.features)}
        self._subjects = {"": 0}  # numbered alike in all messages, so that any two can be joined
        self._disguise = Disguise(self.features)
        self._lessons = [self.lesson(example) for example in examples]
        self._drills, self._messages = self._lessons[: len(drills)], self._lessons[len(drills) :]
        self._joinable = [at for at, example in enumerate(examples) if example.may_follow]

    def lesson(self, example: Example) -> Lesson:
        rows = [[self._rows[each] for each in word.features if each in self._rows] for word in example.transcript.words]
        subjects = [self._subjects.setdefault(word.subject, len(self._subjects)) for word in example.transcript.words]
        allowed = example.answers.allowed
        forms = [outline.form.template for outline in example.outlines] + [QUERY] * example.asks
        worth = [example.answers.giving(outline, _SILENCE) for outline in example.outlines]
        return Lesson(
            torch.tensor([(known + [0] * _MOST_FEATURES)[:_MOST_FEATURES] for known in rows]),
            torch.tensor(subjects),
            torch.tensor(allowed),
            torch.tensor([self.forms.index(form) for form in forms], dtype=torch.long),
            torch.tensor(np.array(worth + [np.ones(allowed.shape)] * example.asks)).float().view(-1, *allowed.shape),
        )

    def batches(self, random: Random) -> list[Batch]:
        return self._batched(self._lessons, random)

    def revision(self, random: Random) -> list[Batch]:
        """Dwells on the drills. Each is one of a kind, and so is the last to be learnt."""
        return self._batched([*self._drills * 2, *random.sample(self._messages, len(self._messages) // 3)], random)

    def _batched(self, chosen: Sequence[Lesson], random: Random) -> list[Batch]:
        lessons = []
        for lesson in random.sample(chosen, len(chosen)):
            is_joined = random.random() < _JOINED and len(lesson.forms)
            lessons.append(self._joined(lesson, self._lessons[random.choice(self._joinable)]) if is_joined else lesson)
        return [self._batch(group) for group in grouped(lessons, lambda lesson: len(lesson.rows), random)]

    def _joined(self, first: Lesson, second: Lesson) -> Lesson:
        """Two messages as one long one, of which the kept messages have few."""
        stock, before, after = self.stock, len(first.rows) - 1, len(second.rows)
        later = torch.cat([second.worth[..., :stock], pad(second.worth[..., stock:], (before, 0))], 2)
        return Lesson(
            torch.cat([first.rows[:-1], second.rows]),
            torch.cat([first.subjects[:-1], second.subjects]),
            torch.cat([first.allowed[:, :-1], second.allowed[:, stock:]], 1),
            torch.cat([first.forms, second.forms]),
            torch.cat([_widened(first.worth[..., :-1], after), _unused(second.worth, later)]),
        )

    def _batch(self, lessons: Sequence[Lesson]) -> Batch:
        longest = max(len(lesson.rows) for lesson in lessons)
        spare = [(lesson, longest - len(lesson.rows)) for lesson in lessons]
        allowed = torch.stack([pad(lesson.allowed, (0, more)) for lesson, more in spare])
        rows = torch.stack([pad(lesson.rows, (0, 0, 0, more)) for lesson, more in spare])
        return Batch(
            self._disguise(rows, may_be_unknown=~allowed[:, :, self.stock :].any(1)),
            torch.stack([pad(lesson.subjects, (0, more)) for lesson, more in spare]),
            allowed,
            torch.tensor([at for at, lesson in enumerate(lessons) for _ in lesson.forms], dtype=torch.long),
            torch.cat([lesson.forms for lesson in lessons]),
            torch.cat([_widened(lesson.worth, more) for lesson, more in spare]),
        )


def _widened(worth: Tensor, more: int) -> Tensor:
    """With room for more words, which answer nothing but a slot that the form does not use."""
    return _unused(worth, pad(worth, (0, more)))


def _unused(worth: Tensor, wider: Tensor) -> Tensor:
    return torch.where(worth.bool().all(2, keepdim=True), 1.0, wider)

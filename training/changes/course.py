"""The examples as tensors, and a network fitted to them."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from pathlib import Path
from random import Random

import numpy as np
import torch
from msgspec import Struct
from torch import Tensor
from torch.nn.functional import pad, softplus

from resolvers.reader.changes.alterations import ADDED, REWORDED
from resolvers.reader.changes.forecast import urges_in
from resolvers.reader.changes.likeness import FIRST, View
from resolvers.reader.opinion.network import Network
from training.changes.examples import Example
from training.fitting import RAREST, Disguise, fit, grouped, seeded
from training.model import Model

_WIDTH = 64
_MOST_FEATURES, _MOST_OWN, _MOST_COMMON = 9, 9, 18
_UNAIDED = 0.3  # the share of lessons that hide the rules' reading, so that the network learns to read for itself
_SPLICED = 5_000  # lessons in each pass


class Lesson(Struct, frozen=True):
    """Or a batch of them, with one more dimension in front of `words`, `own` and `common`."""

    words: Tensor  # word × feature
    own: Tensor
    common: Tensor  # feature
    lessons: Tensor  # that each event is in
    alterations: Tensor  # event
    able: Tensor  # event × word


class Tagger(Model):
    def forward(self, batch: Lesson) -> Tensor:
        own = self.embedding(torch.cat([batch.words, batch.own], 2)).sum(2)
        return softplus(self.heads(self.swept(own + self.embedding(batch.common).sum(1, keepdim=True))))

    def loss(self, batch: Lesson) -> Tensor:
        """The surprise at all that comes about, and at all that does not."""
        urges = self(batch)
        met = (urges[batch.lessons, :, batch.alterations] * batch.able).sum(1)
        is_counted = batch.alterations == self.forms.index(ADDED)
        once = -met - (1e-7 - (-met).expm1()).log()
        return urges.sum() + torch.where(is_counted, -1 - (met.clamp(max=1) + 1e-7).log(), once).sum()


class Syllabus:
    def __init__(self, replies: Sequence[Example], spliced: Sequence[Example]) -> None:
        examples = [*replies, *spliced]
        seen = Counter(
            chain(*(each.view.common for each in examples), *(own for each in examples for own in each.view.own))
        )
        seen.update(
            feature for each in examples if "alone" in each.view.common for word in each.words for feature in word
        )
        made = Counter(alteration for each in examples for alteration, _ in each.events)
        self.features = ["", *sorted(feature for feature, times in seen.items() if times >= RAREST)]
        self.alterations = sorted(alteration for alteration, times in made.items() if times >= RAREST)
        self._rows = {feature: row for row, feature in enumerate(self.features)}
        self._disguise = Disguise(self.features)
        self._is_first = torch.tensor([each.startswith(FIRST) for each in self.features])
        self._is_a_link = torch.tensor([each.startswith(("is ", "some ", "echoes", "cites")) for each in self.features])
        self._replies = [self.lesson(example) for example in replies]
        self._spliced = [self.lesson(_unaided(example)) for example in spliced]

    def lesson(self, example: Example) -> Lesson:
        known = self.alterations
        return Lesson(
            self._table(example.words, _MOST_FEATURES),
            self._table(example.view.own, _MOST_OWN),
            self._table([example.view.common], _MOST_COMMON)[0],
            torch.zeros(len(example.events), dtype=torch.long),
            torch.tensor([known.index(a if a in known else REWORDED) for a, _ in example.events], dtype=torch.long),
            torch.tensor([able for _, able in example.events], dtype=torch.float).view(-1, len(example.words)),
        )

    def batches(self, random: Random) -> list[Lesson]:
        lessons = [*self._replies, *random.sample(self._spliced, _SPLICED)]
        groups = grouped(random.sample(lessons, len(lessons)), lambda lesson: len(lesson.words), random)
        return [self._disguised(batch_of(group)) for group in groups]

    def _table(self, words: Iterable[Iterable[str]], width: int) -> Tensor:
        rows = [[self._rows[each] for each in features if each in self._rows] for features in words]
        return torch.tensor([(known + [0] * width)[:width] for known in rows])

    def _disguised(self, batch: Lesson) -> Lesson:
        words = self._disguise(batch.words, may_be_unknown=~self._is_a_link[batch.own].any(2))
        is_unaided = torch.rand(len(words), 1) < _UNAIDED
        own = batch.own * ~(self._is_first[batch.own] & is_unaided[..., None])
        common = batch.common * ~(self._is_first[batch.common] & is_unaided)
        return Lesson(words, own, common, batch.lessons, batch.alterations, batch.able)


def _unaided(example: Example) -> Example:
    """The rules are right about every spliced reply, so their reading of one would teach too much trust."""
    common, *own = (
        [each for each in some if not each.startswith(FIRST)] for some in (example.view.common, *example.view.own)
    )
    return Example(example.words, View(common, own), example.events)


def batch_of(lessons: Sequence[Lesson]) -> Lesson:
    longest = max(len(lesson.words) for lesson in lessons)
    spare = [(lesson, longest - len(lesson.words)) for lesson in lessons]
    return Lesson(
        torch.stack([pad(lesson.words, (0, 0, 0, more)) for lesson, more in spare]),
        torch.stack([pad(lesson.own, (0, 0, 0, more)) for lesson, more in spare]),
        torch.stack([lesson.common for lesson in lessons]),
        torch.cat([lesson.lessons + at for at, lesson in enumerate(lessons)]),
        torch.cat([lesson.alterations for lesson in lessons]),
        torch.cat([pad(lesson.able, (0, more)) for lesson, more in spare]),
    )


def teach(
    replies: Sequence[Example],
    spliced: Sequence[Example],
    file: Path,
    *,
    passes: int,
    seed: int,
    tell: Callable[[str], None],
) -> None:
    random, syllabus = seeded(seed), Syllabus(replies, spliced)
    model = Tagger(syllabus.features, syllabus.alterations, _WIDTH)
    fit(model, lambda: syllabus.batches(random), passes, tell)
    model.save(file)
    # Fails unless the reader's own copy of the network gives what this one does.
    example = replies[-1]
    found = urges_in(Network(file), example.words, [example.view])
    np.testing.assert_allclose(found, model(batch_of([syllabus.lesson(example)])).detach().numpy(), atol=1e-4)

"""Fits networks afresh, side by side, and writes them over those that ship."""

from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import chain, repeat
from pathlib import Path
from random import Random
from shutil import copyfile
from tempfile import TemporaryDirectory

from resolvers.reader.changes.forecast import WEIGHTS
from tests.reader.corpus import MESSAGES, OTHER_MESSAGES, REPLIES, cases_in, rules_of
from training.changes import course
from training.changes import examples as replies
from training.changes.splicing import spliced
from training.orders import examples as messages
from training.orders import model
from training.orders.second_thoughts import Phrasebook, with_second_thoughts

SEEDS = (1, 2)
_PHRASEBOOK = 3_000  # messages


def _orders(file: Path, seed: int, tell: Callable[[str], None]) -> None:
    real, random = list(chain(*map(cases_in, MESSAGES))), Random(seed)
    amending = (case for case in chain(*map(cases_in, REPLIES)) if case["rulebook"] == "arthurian")
    made = with_second_thoughts(amending, Phrasebook(random.sample(real, _PHRASEBOOK)), random)
    model.teach(list(messages.drilled()), list(messages.examples_in(chain(real, made))), file, seed=seed, tell=tell)


def _changes(file: Path, seed: int, tell: Callable[[str], None]) -> None:
    real = [*replies.drilled(), *replies.examples_in(chain(*map(cases_in, REPLIES)))]
    made = spliced(list(chain(*map(cases_in, MESSAGES + OTHER_MESSAGES))), Random(seed))
    course.teach(real, list(replies.examples_in(made)), file, passes=22, seed=seed, tell=tell)


COURSES = {"orders": (_orders, rules_of().phrasing.weights), "changes": (_changes, WEIGHTS)}


def _fit_one(name: str, seed: int, folder: Path) -> None:
    COURSES[name][0](folder / f"{seed}.npz", seed, lambda news: print(f"{name} {seed}: {news}", flush=True))


def fit_all(name: str) -> None:
    """Nothing is replaced until all are fitted, since networks that have learnt different forms cannot be mixed."""
    shipped = COURSES[name][1]
    with TemporaryDirectory() as folder, ProcessPoolExecutor(2) as pool:
        list(pool.map(_fit_one, repeat(name), SEEDS, repeat(Path(folder))))
        for old in shipped.glob("*.npz"):
            old.unlink()
        for file in Path(folder).iterdir():
            copyfile(file, shipped / file.name)

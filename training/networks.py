"""Fits each network afresh, side by side, and writes it over the one that the rulebook ships."""

from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from pathlib import Path
from shutil import copyfile
from tempfile import TemporaryDirectory

from benchmarks.reading import MESSAGES, RULES
from training.drills import drills
from training.examples import examples_in
from training.fitting import fit

SEEDS, PASSES = (1, 2), 40


def _fit_one(seed: int, folder: Path) -> None:
    examples = [*examples_in(MESSAGES), *drills()]
    file = folder / f"{seed}.npz"
    fit(examples, file, passes=PASSES, seed=seed, tell=lambda news: print(f"{file.name}: {news}", flush=True))


def fit_all() -> None:
    """Nothing is replaced until all are fitted, since networks that have learnt different forms cannot be mixed."""
    assert RULES.phrasing.weights
    with TemporaryDirectory() as folder, ProcessPoolExecutor(len(SEEDS)) as pool:
        list(pool.map(_fit_one, SEEDS, repeat(Path(folder))))
        for old in RULES.phrasing.weights.glob("*.npz"):
            old.unlink()
        for file in Path(folder).iterdir():
            copyfile(file, RULES.phrasing.weights / file.name)

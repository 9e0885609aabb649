"""The fuzzers are run by hand. This keeps their targets in step with the code, and needs no atheris."""

from importlib import import_module

import pytest

from tests.fuzz import TARGETS

SAMPLES_TRIED = 5


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_passes_its_own_samples(name):
    target = import_module(f"tests.fuzz.{name}")
    samples = list(target.samples())

    for sample in samples[:: len(samples) // SAMPLES_TRIED]:
        target.check(sample)

from tests.faults.faults import FAULTS
from tests.faults.run import fault_run


def test_every_promise_is_kept_through_one_fault_of_each_kind(tmp_path):
    outcome = fault_run(tmp_path, seed=1, games=3, faults=len(FAULTS), brisk=True)

    assert {promise: breaches for promise, breaches in outcome.breaches.items() if breaches} == {}
    assert len(outcome.struck) == len(FAULTS)

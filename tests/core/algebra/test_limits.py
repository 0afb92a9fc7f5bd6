"""The budget of work."""

import pytest

from deltak_core.algebra.limits import budget, remembered, spend
from deltak_core.errors import LimitError


def test_remembered_work_is_done_once_and_paid_for_each_time():
    calls = []

    @remembered
    def work(steps):
        calls.append(steps)
        spend(steps)
        return -steps

    with budget(25):
        assert (work(10), work(10), calls) == (-10, -10, [10])
        with pytest.raises(LimitError):
            work(10)

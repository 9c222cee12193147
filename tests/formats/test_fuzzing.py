import pytest
from fuzzing import TARGETS, attempt


@pytest.mark.parametrize("name", TARGETS)
def test_only_our_own_errors_come_out(name, tmp_path):
    for seed in range(400):
        attempt(name, seed, tmp_path)

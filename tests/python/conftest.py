from pathlib import Path

import hypothesis
import pytest

import pirkit

hypothesis.settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(scope="session")
def root():
    return Path(__file__).resolve().parents[2]


@pytest.fixture
def module():
    """An empty one, in a context of its own."""
    with pirkit.Context():
        yield pirkit.Module()


@pytest.fixture
def building(module):
    with module.build():
        yield module


@pytest.fixture
def cnn(root):
    return pirkit.load(root / "tests/data/models/cnn_batch_norm.json")

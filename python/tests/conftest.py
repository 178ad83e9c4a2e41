from pathlib import Path

import pytest

from gridwright import Model


@pytest.fixture
def hidato():
    return Model.built_in("hidato")


@pytest.fixture
def root():
    return Path(__file__).parents[2]

import pytest
from stage_rig import Rig


@pytest.fixture
def rig():
    return Rig()

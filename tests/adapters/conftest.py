import pytest
from host_display import x_server
from host_scene import make_stage


@pytest.fixture(scope="session")
def display():
    with x_server() as server:
        yield server


@pytest.fixture
def log():
    return []


@pytest.fixture
def stage(log):
    return make_stage(log.append)

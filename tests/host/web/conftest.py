import pytest

from tests.rigs.phones import Sockets


@pytest.fixture
def sockets():
    made = Sockets()
    yield made
    made.close()

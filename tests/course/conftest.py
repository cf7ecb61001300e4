import pytest


@pytest.fixture(autouse=True)
def _as_a_user(user):
    """No test of a command touches the real home folder."""

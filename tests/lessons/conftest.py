import pytest

from rollbank_lessons.kit import Visit


@pytest.fixture(autouse=True)
def seeded():
    """Every figure that a test makes rolls the same dice on every run."""
    with Visit(query={"seed": "1"}).active():
        yield

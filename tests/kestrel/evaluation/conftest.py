import pytest

from kestrel.evaluation.loading import load_cases


@pytest.fixture
def write(tmp_path):
    """Writes one journey, on the shared `fixed` loan, from the TOML that follows its heading."""

    def write_journey(body):
        (tmp_path / "mine.toml").write_text(f'[[journeys]]\nname = "one"\nloans = ["fixed"]\n{body}')
        return tmp_path

    return write_journey


@pytest.fixture
def case(write):
    return lambda body: load_cases(write(body))[0]

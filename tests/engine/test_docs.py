import doctest
import subprocess
import sys
from pathlib import Path

import pytest

import rollbank

DOCS = Path(__file__).parents[2] / "docs"


def run_fresh(code):
    """Run in a new Python, which has solved nothing yet."""
    engine = str(Path(rollbank.__file__).parents[1])
    command = [sys.executable, "-c", f"import sys; sys.path.insert(0, {engine!r}); {code}"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("page", ["engine.md", "solver.md", "bots.md", "playing.md"])
def test_the_examples_run(page):
    assert len(doctest.DocTestParser().get_examples((DOCS / page).read_text("utf-8"))) > 5
    check = f"doctest.testfile({str(DOCS / page)!r}, module_relative=False, encoding='utf-8')"
    assert run_fresh(f"import doctest; {check}") == ""


def test_importing_solves_nothing_and_no_answer_needs_numpy_random():
    code = (
        "from rollbank import *; from rollbank.solver import lap, two_player; "
        "print(lap._lap.cache_info().currsize, len(two_player._tables)); "
        "simulate_rolls(Greed(), 9); simulate_turns(TossUp(), 9, 9); "
        "advise(Match.start(Greed(), 3)); tournament(TossUp(), LADDER, 1); "
        "print([name for name in ('numpy.random', 'numpy.ma') if name in sys.modules])"
    )
    assert run_fresh(code).splitlines() == ["0 0", "[]"]

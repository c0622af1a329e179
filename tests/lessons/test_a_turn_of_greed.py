from fractions import Fraction

import pytest

from rollbank_lessons.figures.a_turn_of_greed import Disputes, growing_experiment


@pytest.mark.parametrize(("dice", "bust_ways"), list(enumerate([3, 9, 24, 54, 90, 0, 0], 1)))
def test_the_odds_beside_three_threes(dice, bust_ways):
    figure = growing_experiment()
    figure.dice = dice
    assert figure.exact["Bust"] == Fraction(bust_ways, 6**dice)
    assert figure.exact["Set grows"] == 1 - Fraction(5, 6) ** dice


@pytest.mark.parametrize(
    ("topic", "results"),
    [
        ("Doubles", ("200 points", "Bust!")),
        ("Four alike", ("3,600 points", "1,200 points")),
        ("All ten", ("Stop at 1,000", "Roll 10 more?")),
        ("Last licks", ("Roll 7 more?", "Stop at 500")),
    ],
)
def test_the_two_tables_disagree(topic, results):
    figure = Disputes(topic=topic)
    assert figure.results == results
    assert all(result in figure.html() for result in results)

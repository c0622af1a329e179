from fractions import Fraction
from itertools import product

import icepool
import pytest

from rollbank import Greed, TossUp, odds
from tests.engine import slow_greed
from tests.engine.expected import FIGURES

HOUSE = Greed(doubles="nothing", four_of_a_kind="double")


@pytest.mark.parametrize(
    ("rules", "aside"),
    [
        (Greed(), ""),
        (HOUSE, ""),
        *product(
            [Greed(), HOUSE], [str(face) * size for face in range(1, 7) for size in (3, 4, 5)]
        ),
        *product([Greed(), HOUSE], ["111555", "2226666", "111111", "333444555"]),
    ],
)
def test_every_keep_of_every_roll_matches_the_slow_scorer(rules, aside):
    turn = rules.turn(aside=aside)
    sets = tuple(aside.count(face) % 6 for face in "123456")
    for dice in range(1, turn.left + 1):
        for roll, _ in rules.rolls(dice):
            expected = slow_greed.keeps(roll, sets, rules)
            keeps = rules.keeps(rules.text(roll), turn)
            assert {rules.counts(keep.dice): keep.points for keep in keeps} == expected
            assert rules.highest(turn, roll) == max(expected.values(), default=None)


@pytest.mark.parametrize("case", FIGURES["greed"]["highest_keep"], ids=str)
def test_highest_keeps(case):
    keeps = Greed().keeps(case["roll"], Greed().turn(aside=case["aside"]))
    assert (keeps[0].points if keeps else 0) == case["points"]


def test_toss_up_busts():
    for dice, chance in FIGURES["toss_up"]["bust_by_dice"].items():
        assert odds(TossUp(), int(dice)).bust == Fraction(chance)


@pytest.mark.parametrize(("aside", "name"), [("", "no_set"), ("333", "333_aside")])
def test_greed_busts(aside, name):
    for dice, ways in enumerate(FIGURES["greed"][f"bust_ways_by_dice_with_{name}"], 1):
        assert odds(Greed(), dice, aside=aside).bust == Fraction(ways, 6**dice)


def test_mean_highest_keep_of_ten_dice():
    assert odds(Greed(), 10).points.mean == Fraction(
        FIGURES["greed"]["mean_highest_keep_of_ten_dice"]
    )


def chances(die):
    return {outcome: die.probability(outcome) for outcome in die.outcomes()}


@pytest.mark.parametrize(
    ("faces", "dice"), [("3/2/1", 1), ("3/2/1", 10), ("1/0/5", 4), ("2/3/1", 12)]
)
def test_toss_up_odds_match_icepool(faces, dice):
    die = icepool.Die(
        {face: int(n) for face, n in zip("GYR", faces.split("/"), strict=True) if n != "0"}
    )
    rolls = die.pool(dice).expand()
    ours = odds(TossUp(faces=faces, dice=12), dice)
    assert dict(ours.points) == chances(rolls.map(lambda roll: roll.count("G"), star=False))
    busts = rolls.map(lambda roll: "R" in roll and "G" not in roll, star=False)
    assert ours.bust == busts.probability(True)


@pytest.mark.parametrize(
    ("rules", "dice", "aside"),
    [(Greed(), 10, ""), (Greed(), 6, "333"), (HOUSE, 7, ""), (HOUSE, 3, "5555")],
)
def test_greed_odds_match_icepool(rules, dice, aside):
    sets = tuple(aside.count(face) for face in "123456")

    def highest(roll):
        counts = tuple(roll.count(face) for face in range(1, 7))
        return max(slow_greed.keeps(counts, sets, rules).values(), default=0)

    expected = icepool.d6.pool(dice).expand().map(highest, star=False)
    assert dict(odds(rules, dice, aside=aside).points) == chances(expected)

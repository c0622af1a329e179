import pytest

from rollbank import Bank, Greed, Keep, RuleError, TossUp, advise
from rollbank.drills import LEVELS, drill

TOPICS = [(TossUp(), "roll-or-bank"), (Greed(), "roll-or-bank"), (Greed(), "which-dice")]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("rules", "kind"), TOPICS, ids=str)
def test_a_drill_has_one_right_answer_by_its_levels_margin(rules, kind, level):
    least, most = LEVELS[level]
    safe = set()
    for seed in range(6):
        found = drill(rules, kind, level, seed)
        wins = sorted(advise(found.match).option(answer.move).win for answer in found.answers)
        assert wins[-1] == advise(found.match).win
        assert least <= wins[-1] - wins[-2] < most
        assert bool(found.match.rolled) == (kind == "which-dice")
        obvious = Keep(found.match.keeps[0].dice) if found.match.rolled else Bank()
        assert obvious in [answer.move for answer in found.answers]
        safe.add(found.advice.best.move == obvious)
    assert safe == {True, False}


def test_a_seed_gives_the_same_drill():
    assert drill(TossUp(), seed=4) == drill(TossUp(), seed=4) != drill(TossUp(), seed=5)


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ((TossUp(), "which-dice"), "Toss Up has no drill 'which-dice'"),
        ((Greed(), "which-dice", "hard"), "no level 'hard'"),
        ((Greed(hot_dice="yes"),), "need a win table"),
        (
            (TossUp(target=1, dice=1, final_round="none"), "roll-or-bank", "close"),
            "No close puzzle",
        ),
    ],
)
def test_impossible_drills_are_refused(asked, cause):
    with pytest.raises(RuleError, match=cause):
        drill(*asked)

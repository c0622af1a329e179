from statistics import mean, stdev

import pytest

from rollbank import (
    Bank,
    Basis,
    Careful,
    Greed,
    Match,
    MostPoints,
    Perfect,
    Risky,
    Roll,
    RuleError,
    TossUp,
    advise,
    best_turn,
    play,
)
from rollbank.review import Decision, Grade, review

WITH_TABLES = [
    TossUp(),
    TossUp(target=15, dice=4, faces="2/2/2", final_round="none"),
    Greed(),
    Greed.presets()["By the letter"].but(target=5000),
]


@pytest.mark.parametrize("rules", WITH_TABLES, ids=str)
@pytest.mark.parametrize("seed", range(3))
def test_the_opening_luck_and_errors_add_up_to_the_result(rules, seed):
    steps = list(play(Match.start(rules, starter=seed % 2), [Careful(), Risky()], seed))
    found = review(steps)
    assert found.basis is Basis.EXACT
    for me, other in ((0, 1), (1, 0)):
        luck = found.luck(me) - found.luck(other)
        skill = found.errors(other) - found.errors(me)
        result = float(steps[-1].after.winner == me)
        assert found.opening[me] + luck + skill == pytest.approx(result, abs=1e-6)
        assert found.moments[-1].standing[me] == result


def test_the_luck_of_a_roll_is_nothing_on_average():
    rules = TossUp()
    match = Match.at(rules, (40, 55), turn=27)
    lucks = [review([match.roll(rules.text(r))]).luck(0) * ways for r, ways in rules.rolls(3)]
    assert sum(lucks) == pytest.approx(0, abs=1e-5)
    assert min(lucks) < -1


def test_perfect_play_has_no_errors_and_can_still_lose():
    games = [
        list(play(Match.start(TossUp(target=30)), [Perfect(), Careful()], s)) for s in range(12)
    ]
    reviews = [review(steps) for steps in games]
    assert {steps[-1].after.winner for steps in games} == {0, 1}
    assert all(r.errors(0) < 1e-9 and not r.costliest([0]) for r in reviews)
    luck = [r.luck(0) for r in reviews]
    assert abs(mean(luck)) < stdev(luck)


def test_the_costliest_decisions_come_first():
    found = review(play(Match.start(Greed()), [Careful(), Risky()], 1))
    costs = [moment.decision.cost for moment in found.costliest([0, 1], 99)]
    assert len(costs) > 3
    assert costs == sorted(costs, reverse=True)
    assert costs[0] == max(moment.decision.cost for moment in found.moments)


def test_grades():
    losing = advise(Match.at(TossUp(), (90, 104), turn=10))
    assert Decision(losing, Bank()).grade is Grade.BLUNDER
    assert Decision(losing, Roll(10)).grade is Grade.BEST
    assert Decision(losing, Roll(10)).counts
    assert not Decision(advise(Match.at(Greed(), (500, 0))), Roll(10)).counts
    assert Decision(advise(Match.at(Greed(), (500, 0))), Roll(1)).counts


def test_with_no_win_table_the_review_is_in_points():
    rules = Greed(target=5000, four_of_a_kind="double")
    steps = list(play(Match.start(rules), [Careful(), MostPoints()], 2))
    found = review(steps)
    assert found.basis is Basis.POINTS
    ended = [s for s in steps if s.seat == 0 and s.ends_turn and not s.before.final_round]
    expected = len(ended) * best_turn(rules) + found.luck(0) - found.errors(0)
    assert expected == pytest.approx(sum(step.banked for step in ended))
    assert found.errors(0) > 100
    assert found.errors(1) < 1e-6


def test_three_players_get_estimates_that_share_out_the_win():
    found = review(play(Match.start(TossUp(target=30), 3), [Careful(), Risky(), Perfect()], 1))
    assert found.basis is Basis.APPROXIMATE
    assert all(sum(moment.standing) == pytest.approx(1) for moment in found.moments)


def test_a_game_with_no_moves_is_refused():
    with pytest.raises(RuleError, match="nothing to review"):
        review([])

"""The solver against published figures, and figures from two separately written solvers."""

import subprocess
import sys
from dataclasses import replace
from itertools import pairwise
from random import Random

import numpy as np
import pytest
from pytest import approx

from rollbank import (
    AimFor,
    Bank,
    Greed,
    Match,
    MostPoints,
    Perfect,
    Roll,
    RuleError,
    TossUp,
    advise,
    best_chance,
    best_turn,
    is_solved,
    solve,
    solving,
    turn_odds,
)
from rollbank.solver import final_round, fresh_dice, outlook, two_player
from rollbank.solver.lap import lap_of
from rollbank.waiting import finish
from tests.engine.pig import Pig


def test_pig_gives_neller_and_pressers_figure():
    assert round(solve(Pig()).first_player_wins, 4) == 0.5306
    assert turn_odds(Pig(), 20).mean == approx(best_turn(Pig(final_round="turn")))


@pytest.mark.parametrize(
    ("rules", "mean"),
    [
        (TossUp(), 13.2393066108),
        (Greed(), 3836.5727182166),
        (Greed(doubles="nothing"), 3396.9063395874),
    ],
)
def test_best_turn(rules, mean):
    assert best_turn(rules) == approx(mean, abs=1e-8)
    assert turn_odds(rules, MostPoints()).mean == approx(mean, abs=1e-8)


def test_where_the_best_turn_banks():
    moves = {t: MostPoints().choose(Match.at(TossUp(), turn=t)).move for t in range(61)}
    banks = [total for total, move in moves.items() if move == Bank()]
    assert banks == [27, 28, 29, 37, 38, 39, 47, 48, 49, 56, 57, 58, 59]


@pytest.mark.parametrize(
    ("rules", "total", "chance"),
    [
        (TossUp(), 10, 0.6973760458),
        (TossUp(), 30, 0.3391572281),
        (TossUp(), 100, 0.0272063485),
        (Greed(), 2000, 0.9158949158),
        (Greed(), 10000, 0.0075305788),
        (Greed(), 11650, 0),
    ],
)
def test_best_chance_of_a_total(rules, total, chance):
    assert best_chance(rules, total) == approx(chance, abs=1e-9)
    assert turn_odds(rules, AimFor(total)).at_least(total) == approx(chance, abs=1e-9)


@pytest.mark.parametrize(
    ("rules", "me", "them", "win"),
    [
        (TossUp(), 0, 0, 0.5393473906),
        (TossUp(), 0, 50, 0.2412998414),
        (TossUp(), 70, 90, 0.3962031193),
        (TossUp(), 99, 99, 0.5465655461),
        (Greed(), 0, 0, 0.6114370120),
        (Greed(), 0, 5000, 0.3115685598),
        (Greed(), 9950, 9950, 0.5609933519),
        (Greed(target=2000), 0, 0, 0.5907349012),
    ],
)
def test_win_chances(rules, me, them, win):
    solution = solve(rules)
    assert solution.win(me, them) == approx(win, abs=1e-7)
    assert solution.table[me // rules.step, them // rules.step] == approx(win, abs=1e-7)


@pytest.mark.parametrize("rules", [TossUp(), Greed(target=1000)])
def test_solving_afresh_gives_the_shipped_table(rules):
    assert is_solved(rules)
    assert finish(two_player.solve_table(rules)) == approx(solve(rules).table, abs=1e-7)


def test_solving_reports_progress_and_may_be_dropped():
    rules = TossUp(dice=7, faces="2/3/1", target=40)
    next(solving(rules))
    assert not is_solved(rules)
    fractions = list(solving(rules))
    assert fractions[0] == 0 and 0.99 < fractions[-1] <= 1
    assert all(0 <= later - earlier < 0.05 for earlier, later in pairwise(fractions))
    assert is_solved(rules.but(target=39)) and not is_solved(rules.but(target=41))


@pytest.mark.parametrize("faces", ["3/2/1", "5/0/1", "1/4/1", "1/0/5"])
@pytest.mark.parametrize("dice", [1, 4, 12])
def test_a_longer_horizon_changes_nothing(monkeypatch, faces, dice):
    def answers():
        rules = TossUp(dice=dice, faces=faces, target=12)
        points = outlook.for_points.__wrapped__(rules).value(Match.start(rules))
        return [points, *finish(two_player.solve_table(rules)).ravel()]

    usual = answers()
    monkeypatch.setattr(fresh_dice, "HORIZON_CHANCE", 1e-10)
    assert answers() == approx(usual, abs=1e-7)


def test_a_longer_horizon_changes_nothing_with_hot_dice(monkeypatch):
    rules = Greed(hot_dice="yes")
    chase = Match.at(rules, (8000, 9000, 10_500))
    usual = best_turn(rules), advise(chase).win
    monkeypatch.setattr(fresh_dice, "COSTLY_HORIZON_CHANCE", 0.005)
    for module in outlook, final_round:
        monkeypatch.setattr(module, "shipped_fresh_values", lambda kind, rules: None)
    afresh = outlook._full_hands_for_points.__wrapped__
    monkeypatch.setattr(outlook, "_full_hands_for_points", afresh)
    points = outlook.for_points.__wrapped__(rules).value(Match.start(rules))
    win = final_round._outlook.__wrapped__(rules, 160, (180,), 210).value(chase)
    assert (points, win) == approx(usual, abs=1e-7)


def test_hot_dice_are_solved_too():
    rules = Greed(target=1000, hot_dice="yes", final_round="none")
    solution = solve(rules)
    assert advise(Match.at(rules, (150, 700))).win == approx(solution.table[3, 14], abs=1e-8)


@pytest.mark.parametrize(
    ("rules", "them", "up_to", "hand"),
    [(TossUp(), 90, 45, {}), (Greed(target=2000), 1500, 1500, {"left": 3, "aside": "222"})],
)
def test_the_map_is_the_coachs_view(rules, them, up_to, hand):
    edges = solve(rules).roll_or_bank(them, up_to, **hand)
    cells = np.argwhere(~np.isnan(edges)).tolist()
    assert len(cells) > 50 and np.isnan(edges[:, 0]).all()
    for me, total in Random(0).sample(cells, 50):
        advice = advise(Match.at(rules, (me * rules.step, them), total * rules.step, **hand))
        roll = max(option.win for option in advice.options if isinstance(option.move, Roll))
        assert edges[me, total] == approx(roll - advice.option(Bank()).win, abs=1e-9)


def test_a_map_that_cannot_be_drawn_is_refused():
    with pytest.raises(RuleError, match="below 100"):
        solve(TossUp()).roll_or_bank(100, 50)
    with pytest.raises(RuleError, match="dice left"):
        solve(Greed()).roll_or_bank(0, 5000)


@pytest.mark.parametrize("hot_dice", ["no", "yes"])
@pytest.mark.parametrize("doubles", ["singles", "nothing"])
def test_rounding_never_makes_a_solved_bot_roll_on_a_won_game(hot_dice, doubles):
    rules = Greed(hot_dice=hot_dice, doubles=doubles, final_round="none")
    lap = lap_of(rules)
    turns = lap.turns(0) + (lap.turns(38) if rules.fresh_dice else [])
    for score in (9000, 9950):
        won = [turn for turn in turns if turn.left and score + turn.total >= rules.target]
        start = Match.at(rules, (score, 0))
        for bot in MostPoints(), Perfect(), AimFor(15_000):
            assert {bot.roller(start)(turn) for turn in won} == {0}
        for turn in won[::40] + [turn for turn in won if turn.left > 6]:
            match = replace(start, turn=turn, rolls_taken=1)
            assert advise(match).best.move == Perfect().choose(match).move == Bank()


def test_importing_solves_nothing_and_no_answer_needs_numpy_random():
    code = (
        "import sys; from rollbank import *; from rollbank.solver import lap, two_player; "
        "print(lap._lap.cache_info().currsize, len(two_player._tables)); "
        "simulate_rolls(Greed(), 9); simulate_turns(TossUp(), 9, 9); "
        "advise(Match.start(Greed(), 3)); tournament(TossUp(), LADDER, 1); "
        "print([name for name in ('numpy.random', 'numpy.ma') if name in sys.modules])"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.splitlines() == ["0 0", "[]"]

"""Perfect play under a table's own rules, and the results that a device keeps."""

import sys
from itertools import pairwise

import pytest
from pytest import approx

from rollbank import (
    Basis,
    Greed,
    Match,
    Perfect,
    advise,
    best_turn,
    is_solved,
    play,
    solve,
    solving,
)
from rollbank.analysis.coach import must_prepare
from rollbank.drills import drill
from rollbank.review import reviewing
from rollbank.solver import device_work, two_player
from rollbank.waiting import finish
from tests.engine.expected import FIGURES
from tests.engine.positions import FARKLE

SIMPLE, BOXED, SHORT = FIGURES["own_rules"]["cases"]


@pytest.fixture(autouse=True)
def nothing_solved_yet(monkeypatch):
    monkeypatch.setattr(two_player, "_tables", {})


def test_the_best_turn_of_simple_farkle():
    """Its win table takes too long for a test, so benchmarks/own_rules.py checks that figure."""
    assert best_turn(Greed.parse(SIMPLE["rules"])) == approx(SIMPLE["best_turn"], abs=1e-6)


@pytest.mark.parametrize("case", [BOXED, SHORT], ids=["shipped", "solved here"])
def test_the_figures_of_another_solver_are_met(case):
    rules = Greed.parse(case["rules"])
    assert is_solved(rules) == (rules == FARKLE)
    assert best_turn(rules) == approx(case["best_turn"], abs=1e-6)
    solution = solve(rules)
    assert solution.first_player_wins == approx(case["first_player_wins"], abs=1e-7)
    assert solution.table[0, 0] == approx(case["first_player_wins"], abs=1e-7)


def test_a_lower_target_is_a_head_start_only_once_both_players_have_opened():
    short = solve(FARKLE.but(target=1500)).table
    head_start = solve(FARKLE).table[-30:, -30:]
    assert short[1:, 1:] == approx(head_start[1:, 1:], abs=1e-6)
    assert short[0, 20] < head_start[0, 20] - 1e-3


def test_farkles_table_is_loaded_only_for_farkle_and_may_be_missing(monkeypatch):
    monkeypatch.setitem(sys.modules, "rollbank.solver.tables.farkle", None)  # Its import fails.
    assert is_solved(Greed()) and not is_solved(FARKLE)
    choice = Perfect().choose(Match.at(FARKLE, rolled="115234"))
    assert "Until these rules are solved, I play for points" in choice.reason


def test_a_switch_without_effect_needs_no_new_table():
    assert is_solved(FARKLE.but(four_of_a_kind="double"))
    assert not is_solved(FARKLE.but(opening=450))


def test_progress_rises_in_small_steps():
    fractions = list(solving(Greed(dice=5, hot_dice="yes", target=1500)))
    assert all(0 <= later - earlier < 0.05 for earlier, later in pairwise(fractions))
    assert 0.95 < fractions[-1] <= 1


def test_a_kept_table_serves_every_lower_target_and_no_higher(monkeypatch):
    rules = Greed(dice=5, target=1500)
    table, kept = solve(rules).table, device_work.result(rules)
    monkeypatch.setattr(two_player, "_tables", {})
    assert device_work.result_name(rules.but(target=2000)) == device_work.result_name(rules)
    device_work.restore(rules.but(target=2000), kept)
    assert not device_work.is_done(rules.but(target=2000))
    assert is_solved(rules.but(target=1000)) and solve(rules).table == approx(table, abs=1e-8)
    with pytest.raises(ValueError, match="damaged"):
        device_work.restore(rules, kept[:-9])


def test_larger_rules_need_no_work_first_and_are_played_for_points():
    rules = Greed(dice=7, choose_dice="no", sets_grow="no", straight=1450)
    start = Match.start(rules)
    assert device_work.is_done(rules) and not must_prepare(start)
    assert advise(start).basis is Basis.POINTS
    choice = Perfect().choose(Match.at(rules, turn=100, left=6))
    assert "With these house rules I play for points" in choice.reason


def test_a_review_that_is_overtaken_by_the_solver_is_all_in_win_chance():
    rules = Greed(dice=5, target=1000, opening=300)
    steps = list(play(Match.start(rules), ["tortoise", "hare"], seed=2))
    work = reviewing(steps)
    next(work), next(work), solve(rules)
    found = finish(work)
    luck, skill = found.luck(0) - found.luck(1), found.errors(1) - found.errors(0)
    assert found.basis is Basis.EXACT
    assert found.opening[0] + luck + skill == approx(1 - steps[-1].after.winner, abs=1e-6)


@pytest.mark.parametrize("kind", ["roll-or-bank", "which-dice"])
def test_a_drill_of_farkle_has_scores_that_can_arise(kind):
    for seed in range(3):
        puzzle = drill(FARKLE, kind, "medium", seed)
        assert not any(0 < score < 500 for score in puzzle.match.scores)
        assert {answer.move for answer in puzzle.answers} <= set(puzzle.match.moves)

"""A stale table fails here. `python -m rollbank.solver.regenerate` mends it."""

from pathlib import Path
from random import Random

import numpy as np
import pytest
from pytest import approx

from rollbank import Greed, Match, RuleError, best_chance, is_solved, solve
from rollbank.solver import fresh_dice, hands, outlook, store
from rollbank.solver.lap import lap_of
from rollbank.solver.menus import explore_hand
from rollbank.solver.reach import reach_of
from rollbank.solver.regenerate import HOT, LAPS, SCORINGS, SOLVED, STEPS
from tests.engine.positions import FARKLE


@pytest.mark.parametrize("rules", SOLVED, ids=str)
def test_a_table_meets_the_optimality_equations(rules):
    """Each entry is what best play for one turn gives, with the table's values after it."""
    solution, random = solve(rules), Random(1)
    for _ in range(100):
        me, them = (random.randrange(len(solution.table)) for _ in range(2))
        one_turn = solution.win(me * rules.step, them * rules.step)
        assert solution.table[me, them] == approx(one_turn, abs=3e-8)


@pytest.mark.parametrize("rules", SCORINGS, ids=str)
@pytest.mark.parametrize("hot_dice", ["no", "yes"])
def test_shipped_hands_are_what_the_rules_allow(rules, hot_dice):
    rules = rules.but(hot_dice=hot_dice)
    shipped = hands.hands_of(rules)
    sample = Random(str(rules)).sample([hand for hand in shipped if hand[0] < 8], 40)
    for hand in sample + [rules.opening[1:]] * (hot_dice == "no"):
        fresh = explore_hand(rules, hand)
        assert shipped[hand].keeps == fresh.keeps
        assert all(map(np.array_equal, shipped[hand][1:], fresh[1:]))


@pytest.mark.parametrize("rules", LAPS, ids=str)
def test_shipped_chances_of_a_total_are_what_best_play_gives(rules):
    for steps in Random(str(rules)).sample(range(1, STEPS if rules.fresh_dice else 200), 5):
        best = outlook.for_total(rules, steps).value(Match.at(rules, (50, 0)))
        assert best_chance(rules, steps * rules.step) == approx(best, abs=1e-12)


@pytest.mark.parametrize("rules", HOT, ids=str)
def test_shipped_chains_of_hot_dice_meet_the_optimality_equations(rules):
    lap, totals = lap_of(rules), np.arange(STEPS)
    offsets = np.array(Random(str(rules)).sample(range(STEPS - lap.most_gain), 16))
    rows = lap.gains[:, None] + offsets
    for bank, fresh in (
        (totals.astype(float), totals + fresh_dice.shipped_fresh_values("points", rules)),
        (1 - reach_of(rules).chances(totals + 1), fresh_dice.shipped_fresh_values("lead", rules)),
    ):
        best = lap.sweep(bank[rows], 0.0, fresh[rows[lap.spent]])[0]
        assert fresh[offsets] == approx(best, abs=1e-9)


def test_farkles_table_meets_the_optimality_equations():
    assert is_solved(FARKLE)
    solution, random = solve(FARKLE), Random(1)
    some = [(random.randrange(200), random.randrange(200)) for _ in range(20)]
    for me, them in [(0, 0), (0, 120), (120, 0), (199, 199), *some]:
        assert solution.table[me, them] == approx(solution.win(me * 50, them * 50), abs=3e-6)


def test_the_tables_are_few_and_small():
    folder = Path(store.__file__).with_name("tables")
    paths = [*folder.glob("*.*"), *folder.glob("house_rules/*.*")]
    files = {path.name: path.stat().st_size for path in paths if path.suffix != ".py"}
    expected = [store.file_name("hands", rules) for rules in SCORINGS]
    expected += [store.file_name("reach", rules) for rules in LAPS]
    expected += [store.file_name(kind, rules) for kind in ("points", "lead") for rules in HOT]
    assert set(files) == {*expected, *(store.file_name("wins", rules) for rules in SOLVED)}
    assert sum(files.values()) <= 500_000


def test_a_file_is_keyed_to_its_rules(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "_folder", lambda _: tmp_path)
    numbers = np.array([0, -1, 2**30, -(2**30)])
    store.save("wins", Greed(doubles="nothing"), [numbers])
    assert store.load("wins", Greed(doubles="nothing"))[0].tolist() == numbers.tolist()
    assert store.load("wins", Greed()) is None


def test_a_table_serves_only_the_rules_that_it_was_solved_for():
    assert store.file_name("wins", Greed()) == "greed.wins"
    assert is_solved(Greed(target=2000))
    for switch in Greed.switches()[1:]:
        values = switch.numbers or [value for value, _ in switch.choices]
        other = next(value for value in values if value != switch.default)
        assert not is_solved(Greed(**{switch.name: other}))


def test_no_score_is_looked_up_outside_a_table():
    with pytest.raises(RuleError, match="no more turns"):
        solve(Greed()).win(10_000, 0)
    assert solve(Greed()).win(0, 10**9) == 0
    assert Match.at(Greed(), (0, 10**9)).final_round

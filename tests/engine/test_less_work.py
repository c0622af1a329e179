"""The solver's shortcuts give what the long way round gives."""

from collections import Counter
from random import Random

import numpy as np
import pytest
from pytest import approx

from rollbank import Basis, Greed, Match, TossUp, advise
from rollbank.analysis.coach import expected_points
from rollbank.solver import hands, store
from rollbank.solver.fresh_dice import horizon, rough_horizon, solve_laps
from rollbank.solver.joined_menus import JoinedMenus
from rollbank.solver.lap import NEVER, lap_of
from rollbank.solver.menus import explore_hand
from rollbank.solver.outlook import Outlook
from rollbank.solver.reach import Reach
from tests.engine.positions import FARKLE, random_table


def spelled_out(menus):
    """Return the keeps, and the ways to be offered each set of them by each number of dice."""
    members = [frozenset([keep]) for keep in menus.keeps]
    for first, second in menus.halves.T.tolist():
        assert menus.depths[len(members)] == 1 + max(menus.depths[[first, second]])
        members.append(members[first] | members[second])
    offers = ["bust", "no change", *(members[number] for number in menus.rolled)]
    ways = Counter()
    for choice, row in enumerate(menus.ways.tolist()):
        for offer, count in zip(offers, row, strict=True):
            ways[choice, offer] += count
    return set(menus.keeps), +ways


@pytest.mark.parametrize("seed", range(8))
def test_joined_menus_are_those_of_every_roll(seed):
    random = Random(seed)
    rules = random_table(
        random, dice=[5, 6, 7, 9][seed % 4], doubles=["singles", "nothing"][seed // 4]
    )
    found = hands.hands_of(rules)
    small = [hand for hand in found if hand[0] < 7]
    for hand in [*random.sample(small, 5), max(hand for hand in found if hand[0] <= 7)]:
        assert spelled_out(found[hand]) == spelled_out(explore_hand(rules, hand))


def test_joined_menus_are_those_that_ship():
    rules = Greed(doubles="nothing")
    joined = JoinedMenus(rules)
    for hand, shipped in hands.hands_of(rules).items():
        assert spelled_out(joined.menus(hand)) == spelled_out(shipped)


CHAINED = [FARKLE, Greed(dice=6, hot_dice="yes"), Greed(hot_dice="yes"), TossUp(dice=3)]


@pytest.mark.parametrize("rules", CHAINED, ids=str)
def test_a_chain_of_laps_is_one_sweep_after_another(rules, monkeypatch):
    lap, random = lap_of(rules), np.random.default_rng(1)
    monkeypatch.setattr(lap, "batch", 12)  # Blocks then shrink as problems join.
    last_offsets, busts = np.array([40, 39, 31, 17, 16, 3, 0]), random.random(7) / 2
    bank = random.random((41 + lap.most_gain, 7))
    bank[:9] = NEVER
    fresh = random.random(bank.shape)
    expected = fresh.copy()
    for offset in reversed(range(0, 41, lap.stride)):
        rows = offset + lap.gains
        values = lap.sweep(bank[rows], busts, expected[rows[lap.spent]])[0]
        expected[offset] = np.where(offset <= last_offsets, values, expected[offset])
    list(solve_laps(lap, bank, busts, fresh, last_offsets))
    assert fresh == approx(expected, abs=1e-13)


@pytest.mark.parametrize("rules", CHAINED, ids=str)
def test_the_chances_of_each_total_are_one_sweep_after_another(rules):
    lap = lap_of(rules)
    chances = Reach(lap, last_roll=False).chances(np.arange(60))
    missing = np.arange(60) - lap.gains[:, None]
    onward = chances.take(missing[lap.spent], mode="clip")
    assert chances == approx(lap.sweep(np.where(missing <= 0, 1.0, 0.0), 0.0, onward)[0], abs=1e-13)


@pytest.mark.parametrize("rules", CHAINED, ids=str)
def test_the_rough_horizon_is_near_the_true_one(rules):
    assert 0.95 < rough_horizon(rules) / horizon(rules) < 1.35


def test_points_with_hot_dice_are_those_of_a_turn_that_is_followed_much_further():
    rules = Greed(dice=7, hot_dice="yes", opening=500)
    further = Outlook(rules, lambda totals: totals * 50.0, horizons=5)
    for total, error in (0, 1e-7), (5000, 1e-5), (9000, 1e-4), (30_000, 1e-4):
        match = Match.at(rules, (500, 0), turn=total, left=7)
        assert expected_points(match) == approx(further.value(match), abs=error)


def test_a_table_of_ones_own_looks_in_no_folder_of_shipped_tables(monkeypatch):
    folders = []
    monkeypatch.setattr(store, "_folder", folders.append)
    advice = advise(Match.start(FARKLE.but(straight=1350)))
    assert advice.basis is Basis.POINTS and not folders

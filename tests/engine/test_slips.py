"""What a learner may well type in a cell gets an answer, or one line that says what to change."""

import numpy as np
import pytest

import rollbank
from rollbank import Greed, Match, RuleError, TossUp, simulate_turns


@pytest.mark.parametrize(
    ("cell", "advice"),
    [
        ("solve(TossUp)", "Add brackets"),
        ("best_turn(Greed)", "Add brackets"),
        ("odds(TossUp, 3)", "Add brackets"),
        ("beats(TossUp, 20, 25)", "Add brackets"),
        ("tournament(TossUp, ['fox', 20])", "Add brackets"),
        ("turn_odds(20, TossUp())", "game comes first"),
        ("best_chance('greed', 500)", "game comes first"),
        ("advise(TossUp())", "needs a position"),
        ("win_chance((40, 55))", "needs a position"),
        ("list(play(TossUp(), ['fox', 'owl'], 1))", "needs a position"),
        ("Match.at(TossUp(), 40, 55)", "scores together"),
        ("Match.at(TossUp(), (40, '55'))", "not the text '55'"),
        ("Match.at(TossUp(), turn=float('nan'))", "whole number"),
        ("tournament(TossUp(), 'fox', 'owl')", "one list"),
        ("simulate_rolls(TossUp(), 2.5)", "whole number"),
    ],
)
def test_a_slip_is_named(cell, advice):
    with pytest.raises(RuleError, match=advice):
        eval(cell, dict(vars(rollbank)))


def test_whole_numbers_of_any_kind_and_lists_of_dice_are_read():
    assert Match.at(TossUp(), np.array([40.0, 55]), 7.0) == Match.at(TossUp(), (40, 55), 7)
    assert Match.at(Greed(), rolled=[1, 3, 3, 3]) == Match.at(Greed(), rolled="1333")
    turns = simulate_turns(TossUp(), 20, 1e2, seed=np.int64(1))
    assert turns.tolist() == simulate_turns(TossUp(), 20, 100, seed=1).tolist()


@pytest.mark.parametrize("rolls", [[], ["GGGGGGGYYR"], ["G" * 10], ["G" * 10, "GGYYYYYYYR"]])
def test_a_toss_up_position_shows_the_greens_that_play_would_have_left(rolls):
    match = Match.start(TossUp())
    for roll in rolls:
        match = match.roll(roll).after
    assert Match.at(TossUp(), turn=match.turn.total).aside == match.aside

"""“Good, or lucky?”: its suggested rules, and its numbers against a count of our own."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from math import comb
from random import Random

import pytest

from rollbank import Bank, Greed, Match, Threshold, play
from rollbank.analysis.stopping import Decision, fitted_stop
from rollbank.class_game import BOTS, ClassGame, total_points
from rollbank_lessons.kit import Visit
from rollbank_site.classroom.luck.teams import TeamsTable
from rollbank_site.table.game import Player
from tests.site.classroom.test_class_game_keeps_work import board_of
from tests.site.classroom.test_groups_and_narration import started

BOTS_SIT = {
    "Tortoise": lambda total: total >= 6,
    "Hare": lambda total: total >= 30,
    "Fox": lambda total: (total >= 27 and total % 10 >= 7) or total % 10 >= 8,
    "Squirrel": lambda total: total >= 27 and total % 10 >= (6 if total > 50 else 7),
}
"""Where the bots sit. At very high totals they sit sooner, which moves no average by 0.001."""


def counted_round(sits):
    """The chance of each score in a round of Toss Up, counted from the faces of the dice."""
    reach, banked = Counter({0: Fraction(1)}), Counter()
    for total in range(150):
        if total and sits(total):
            banked[total] = reach[total]
            continue
        dice = 10 - total % 10
        deciding = 6**dice - 2**dice  # All yellow is rolled again.
        for greens in range(1, dice + 1):
            reach[total + greens] += reach[total] * comb(dice, greens) * 3**dice / deciding
    banked[0] = 1 - banked.total()
    return {points: float(chance) for points, chance in banked.items() if chance}


def counted_greed_turn(start, bot):
    """The chance of each score in a turn, by playing every roll through a `Match`."""
    rules = start.rules

    @cache
    def scores(match):
        move = bot.choose(match).move
        if move == Bank():
            return {match.turn.total: 1.0}
        found = Counter()
        for roll, ways in rules.rolls(move.dice):
            step = match.roll(rules.text(roll))
            if step.after.rolled:
                step = step.after.play(bot.choose(step.after).move, 0)
            onward = {step.banked: 1.0} if step.ends_turn else scores(step.after)
            for points, chance in onward.items():
                found[points] += chance * ways / 6**move.dice
        return found

    return scores(start)


def mean(turn):
    return sum(points * chance for points, chance in turn.items())


def at_least(turn, turns, score):
    game = {0: 1.0}
    for _ in range(turns):
        after = Counter()
        for total, chance in game.items():
            for points, more in turn.items():
                after[min(total + points, score)] += chance * more
        game = after
    return game[score]


def finished(rounds=5):
    """Ana always sits at 5 and Ben at 8. Cy sits at 20, with ten fresh dice, and is lucky."""
    board = started("Ana\nBen\nCy")
    board.set_up()
    board.rounds = rounds
    board.start()
    for _ in range(rounds):
        for greens, pupil in (("5", 0), ("3", 1), ("2", None), ("10", 2)):
            board.enter(greens)
            if pupil is not None:
                board.tap(pupil)
        board.go_on()
    board.handle({"do": "ask_about_luck"})
    return board


def run_to_the_end(figure):
    figure.handle({"do": "luck.play"})
    while figure.luck.stage == "playing":
        last = figure.luck.rows, figure.luck.games
        timer = re.search(r'data-do="luck.tick" data-arg="(\d+)"', figure.html())
        figure.handle({"do": "luck.tick", "arg": timer[1]})
    return last


def test_the_suggestion_agrees_with_as_many_decisions_as_any_rule_can():
    rng = Random(1)
    for _ in range(300):
        made = [Decision(rng.randint(1, 30), rng.random() < 0.4) for _ in range(rng.randint(1, 12))]
        agreed = {n: sum((total >= n) == sat for total, sat in made) for n in range(1, 40)}
        assert agreed[fitted_stop(made)] == max(agreed.values())


def test_a_latecomer_is_not_judged_by_the_rolls_that_they_missed():
    game = ClassGame.start(1).roll("GGGGGYYYYY").roll("RYYYY").next_round()
    game = game.roll("GGGGYYYYYY").roll("GGYYYY").join().roll("GGYY").sit(1)
    assert game.decisions(1) == [(6, False), (8, True)]
    assert game.decisions(0) == [(5, False), (4, False), (6, False)]


@pytest.mark.parametrize("rounds", [5, 10])
def test_the_luckiest_is_not_crowned_and_every_average_is_exact(rounds):
    board = finished(rounds)
    luck = board.luck
    assert luck.rules[:3] == [5, 8, 20] and luck.rows[0].entrant.name in ("Cy", "Hare", "Squirrel")
    board.handle({"do": "luck.enter", "arg": {"0": "17"}})
    last_rows, games = run_to_the_end(board)
    assert games == 10_000
    simulated = {row.number: row.value for row in last_rows}
    for row in luck.rows:
        sits = BOTS_SIT.get(row.entrant.name, lambda total, stop=row.rule: total >= stop)
        exact = rounds * mean(counted_round(sits))
        assert row.value == pytest.approx(exact, abs=1e-3 * rounds)
        assert simulated[row.number] == pytest.approx(exact, abs=2)
    order = ["Squirrel", "Ana", "Hare", "Cy", "Fox", "Ben", "Tortoise"]
    assert [row.entrant.name for row in luck.rows] == order

    words = board.html().striptags()
    chance = at_least(counted_round(lambda total: total >= 20), rounds, 20 * rounds)
    assert luck.chance_of_todays_score(luck.rows[3]) == pytest.approx(chance)
    assert "Your best rule is from Ana: stop at 17." in words
    assert f"Cy had today's top score, {20 * rounds}." in words and "wins" not in words


def test_the_chart_has_every_rule_exactly():
    board = finished()
    run_to_the_end(board)
    board.toggle_every_rule()
    _, *rows = board.every_rule.rows()
    for stop, average, _ in rows:
        assert average == pytest.approx(5 * mean(counted_round(stop.__le__)))
    assert len(rows) == 60 and rows[7][2] == "Ben"
    assert "on the chart is to stop at 27." in board.html()


def test_one_roll_counts_for_every_rule():
    # In one round, those who bank at all bank totals that the same rolls passed through.
    for seed in range(50):
        banked = total_points(range(1, 31), 1, seed)
        for stop, points in enumerate(banked, 1):
            assert points == min((each for each in banked if each >= stop), default=0)


def test_rules_are_checked_kept_and_revised():
    board = finished()
    board.handle({"do": "luck.enter", "arg": {"0": "ten", "1": "61", "2": " 27 "}})
    board.handle({"do": "luck.play"})
    assert board.luck.stage == "rules" and "Ana must be a whole number from 1 to 60" in board.html()
    board.handle({"do": "luck.enter", "arg": {"0": "", "1": "8", "2": "27"}})
    run_to_the_end(board)
    board.handle({"do": "luck.revise"})
    board.handle({"do": "luck.enter", "arg": {"0": "27"}})
    run_to_the_end(board)
    assert [row.place for row in board.luck.rows[:4]] == [1, 2, 2, 4]
    assert "best rule is from Ana and Cy" in board.html() and "▲5" in board.html()

    board = board_of(board.visit.store.texts, seed="4")
    board.ask_about_luck()
    assert board.luck.rules[:3] == [27, 8, 27]


def test_a_timer_does_nothing_after_a_pause_or_after_leaving():
    board = finished()
    board.luck.play()
    ticks = board.luck.ticks
    for do in ("pause", "tick", "pause", "tick"):
        board.handle({"do": f"luck.{do}", "arg": ticks})
    assert board.luck.games == 1
    board.leave_luck()
    board.handle({"do": "luck.tick", "arg": ticks})
    assert board.luck is None and board.closing


@pytest.mark.parametrize(
    ("names", "verdict"),
    [("", "Apart from the bots, Rule G is best:"), ("Ana", "Your best rule is from Ana:")],
)
def test_it_works_without_names_and_when_nobody_scored(names, verdict):
    board = started(names)
    while not board.closing:
        board.go_on() if board.game.round.over else board.enter("bust")
    board.ask_about_luck()
    run_to_the_end(board)
    assert "★" not in board.html() and verdict in board.html()


def teams_after_a_match(rules, stops):
    with Visit(query={"seed": "4"}).active():
        table = TeamsTable(rules, [Player("Lions"), Player("Owls")], "classroom/greed", large=True)
    assert "Good, or lucky?" not in table.html()
    for step in play(table.match, stops, table.game.seed):
        table.session.play(step.move)
    assert "Good, or lucky?" in table.html()
    table.handle({"do": "ask_about_luck"})
    return table


def test_greed_for_teams_is_exact_too():
    rules = Greed(dice=5, target=4000)
    table = teams_after_a_match(rules, [200, 450])
    luck = table.luck
    assert 200 <= luck.rules[0] < 450 <= luck.rules[1]
    table.handle({"do": "luck.enter", "arg": {"0": "200", "1": "450"}})
    last_rows, _ = run_to_the_end(table)
    simulated = {row.number: row.value for row in last_rows}
    turns = luck.contest.turns
    for row in luck.rows:
        assert simulated[row.number] == pytest.approx(row.value, rel=0.03)
        if not row.entrant.bot:
            turn = counted_greed_turn(Match.start(rules), Threshold(row.rule))
            assert row.value == pytest.approx(turns * mean(turn))
            chance = at_least(turn, turns, row.entrant.score)
            assert luck.chance_of_todays_score(row) == pytest.approx(chance)
    assert sum(luck.places_gained.values()) == 0  # A bot that passes a team costs it no place.
    assert {row.entrant.bot for row in luck.rows} == {None, *BOTS}

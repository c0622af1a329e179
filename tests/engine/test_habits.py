"""Every claim about a habit is checked against the moves of seeded poor games."""

import re
from functools import cache
from random import Random

import pytest

from rollbank import Bank, Greed, Keep, Match, Perfect, Roll, RuleError, TossUp, advise, card_for
from rollbank.habit_drills import OPPOSITE, drill_of, habit_drill
from rollbank.habits import Error, Habit, HabitReport, card_help, habit_of, habits_in, habits_of
from rollbank.review import Decision, review
from rollbank.wording.habits import card_instead, times, what_happened, what_the_card_says

RULES = {
    "toss-up": TossUp(),
    "greed": Greed(),
    "farkle": Greed.preset("farkle"),
    "no-win-table": Greed(target=4000, four_of_a_kind="double"),
}


@cache
def poor_games(name):
    """Reviews of games in which both players move at random half the time."""
    found = []
    for seed in range(2 if name == "no-win-table" else 5):
        rng, match, steps = Random(seed), Match.start(RULES[name]), []
        while not match.over:
            move = rng.choice(match.moves) if rng.random() < 0.5 else Perfect().choose(match).move
            steps.append(match.play(move, seed))
            match = steps[-1].after
        found.append(review(steps))
    return found


def reports(name):
    return [report for game in poor_games(name) for s in (0, 1) for report in habits_of(game, s)]


def claim_holds(habit, match, move, best):
    if isinstance(move, Keep):
        kept, better = (match.rules.score(m.dice, match.rolled, match.turn) for m in (move, best))
        return {
            Habit.KEEPING_TOO_MANY: len(kept.dice) > len(better.dice),
            Habit.LEAVING_POINTS: kept.points < better.points,
            Habit.MISSING_A_SET: kept.points >= better.points and any(better.after.sets),
        }[habit]
    banked_early = move == Bank() and isinstance(best, Roll)
    both_roll = isinstance(move, Roll) and isinstance(best, Roll)
    at_the_end = match.final_round or match.turn.total >= match.needs
    return {
        Habit.BANKING_EARLY: banked_early,
        Habit.STOPPING_SHORT: banked_early and at_the_end,
        Habit.ROLLING_ON: isinstance(move, Roll) and best == Bank(),
        Habit.ROLLING_TOO_FEW: both_roll and move.dice < best.dice,
    }[habit]


@pytest.mark.parametrize("name", RULES)
def test_every_poor_move_is_in_one_habit_whose_claim_is_true(name):
    for game in poor_games(name):
        for seat in (0, 1):
            grouped = [error.number for report in habits_of(game, seat) for error in report.errors]
            assert sorted(grouped) == [m.number for m in game.decisions(seat) if not m.good]
    named = [report for report in reports(name) if report.habit is not Habit.OTHER]
    for report in named:
        assert report.habit in habits_in(RULES[name])
        for decision in report.played:
            advice = decision.advice
            assert claim_holds(report.habit, advice.match, decision.move, advice.best.move)
    assert sum(r.times for r in named) >= 0.9 * sum(r.times for r in reports(name)) > 5


@pytest.mark.parametrize("name", ["toss-up", "greed", "farkle"])
def test_the_sentence_gives_the_count_and_the_win_chance_that_was_given_up(name):
    for report in reports(name):
        lost = 100 * sum(each.advice.win - each.chosen.win for each in report.played)
        said = re.fullmatch(
            rf"Ann .+ {times(len(report.errors))}, which cost (less than )?([\d.]+) points? "
            r"of win chance\.",
            what_happened(report, "Ann"),
        )
        assert float(said[2]) == pytest.approx(lost, abs=0.5 if lost >= 10 else 0.1)


def test_a_cost_in_points_is_never_called_win_chance():
    in_points = [r for r in reports("no-win-table") if all(d.in_points for d in r.played)]
    assert in_points
    assert all(what_happened(report).endswith("points of score.") for report in in_points)


@pytest.mark.parametrize("name", RULES)
def test_the_card_is_cited_only_where_that_rule_does_better(name):
    card, cited = card_for(RULES[name]), [r for r in reports(name) if r.citation]
    assert bool(cited) == bool(card)
    for report in cited:
        rule, helps = report.citation
        for error, _ in helps:
            advice = error.decision.advice
            by_card = card.decide(advice.match)
            assert advice.option(by_card.move).win > error.decision.chosen.win
            if rule:
                assert by_card.rule == rule
            else:
                assert by_card.move == Roll(advice.match.turn.left) != error.decision.move
        words = what_the_card_says(report.citation, len(report.errors))
        assert (rule.words if rule else "roll all the dice left") in words


def test_the_card_is_not_cited_against_its_own_mistake():
    card = card_for(TossUp())
    positions = (Match.at(TossUp(), (m, t), 29) for m in range(0, 70, 5) for t in range(0, 99, 7))
    moves = [Decision(advise(match), card.decide(match).move) for match in positions]
    poor = [decision for decision in moves if not decision.sound]
    assert poor
    assert not any(map(card_help, poor))


@pytest.mark.parametrize(
    ("match", "move", "ending"),
    [
        (Match.at(TossUp(), turn=4), Bank(), "six dice left, the table says never to bank."),
        (Match.at(TossUp(), turn=39), Roll(1), "one die left, the table says to bank at 20."),
        (Match.at(Greed(), turn=900, left=1), Roll(1), "the table says to bank any total."),
        (Match.at(Greed(), turn=350, left=6), Roll(2), "That means: Roll six dice."),
    ],
)
def test_a_citation_of_the_table_gives_its_number(match, move, ending):
    assert card_instead(card_help(Decision(advise(match), move))).endswith(ending)


def test_a_rule_that_follows_on_from_another_is_quoted_with_its_context():
    greedy = Decision(advise(Match.at(Greed(), rolled="1122233456")), Keep("11222"))
    words = card_instead(card_help(greedy))
    assert "Rule 3 is for a roll with no set that the card keeps: “No such set?" in words


def test_a_first_roll_that_is_only_nearly_the_best_earns_no_credit():
    far_ahead = Match.at(Greed(), scores=(9500, 0))
    nearly, poor = (Decision(advise(at), Roll(9)) for at in (far_ahead, Match.at(Greed())))
    assert (nearly.grade, nearly.counts) == ("good", False)
    assert (poor.sound, poor.counts) == (False, True)


def test_a_move_that_was_taken_back_costs_nothing():
    start = Match.at(TossUp(), turn=4)
    (report,) = habits_of(review([start.play(Roll(6), seed=1)], stopped={0: [Bank()]}), 0)
    assert (report.habit, report.times, report.win_cost) == (Habit.BANKING_EARLY, 1, 0)
    assert (
        what_happened(report) == "You took back a move like this once, after the tutor’s warning."
    )

    (insisted,) = habits_of(review([start.bank()], stopped={0: [Bank()]}), 0)
    assert (len(insisted.played), insisted.taken_back) == (1, 0)


def test_a_cost_among_three_players_is_called_an_estimate():
    decision = Decision(advise(Match.at(TossUp(), (0, 0, 0), 4)), Bank())
    report = HabitReport(Habit.BANKING_EARLY, (Error(0, decision, played=True),))
    assert "which cost about" in what_happened(report)


@pytest.mark.parametrize("name", ["toss-up", "greed", "farkle"])
def test_a_habits_drills_set_its_trap_and_sometimes_the_opposite_one(name):
    for habit in habits_in(RULES[name]):
        for seed, wanted in ((0, OPPOSITE[habit]), (1, habit), (3, habit)):
            puzzle = habit_drill(RULES[name], habit, seed)
            shown = [habit_of(Decision(puzzle.advice, each.move)) for each in puzzle.answers]
            assert wanted in shown
            assert shown.count(None) == 1
            assert puzzle.advice.best in puzzle.answers


def test_any_poor_move_makes_a_puzzle_with_one_right_answer():
    for report in reports("greed"):
        poor = report.played[0]
        answers = drill_of(poor).answers
        assert poor.chosen in answers
        assert [a for a in answers if Decision(poor.advice, a.move).sound] == [poor.advice.best]


def test_a_habit_that_a_game_cannot_have_gets_no_drill():
    with pytest.raises(RuleError, match="no drills on the habit 'keeping-too-many'"):
        habit_drill(TossUp(), Habit.KEEPING_TOO_MANY)

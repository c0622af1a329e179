"""Habits in the review, the drills and the record; the ladder; and the daily game."""

from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import pytest

from rollbank import (
    GAMES,
    NAMED_BOTS,
    Bank,
    Greed,
    Keep,
    Match,
    MostPoints,
    Perfect,
    Risky,
    Roll,
    TossUp,
    advise,
    ladder_for,
    play,
)
from rollbank.habits import Error, Habit, HabitReport, habits_of
from rollbank.review import Decision, review
from rollbank.wording.habits import what_happened
from rollbank_lessons.course.outline import SECTIONS
from rollbank_lessons.games import Player, presentation_of, seated
from rollbank_site.table import daily_game, mistakes, record
from rollbank_site.table.daily import DailyGames
from rollbank_site.table.debrief import Debrief, lesson_for
from rollbank_site.table.drills import Drills
from rollbank_site.table.game import Game
from rollbank_site.table.ladder import Ladder
from rollbank_site.table.record_figure import RecordFigure
from rollbank_site.table.stars import Star, stars_of
from tests.site.table.seats import Browser, play_out, press, reviewed, text, wait


def sample(name):
    return (Path(__file__).parent / f"samples/{name}.json").read_text(encoding="utf-8")


def opened(kind, browser, **query):
    with browser.visit(**query).active():
        return kind()


def next_puzzle(drills):
    drills.deal()
    wait(drills)
    return drills.mistake


def answer_rightly(drills):
    drills.answer(drills.drill.answers.index(drills.drill.advice.best))


def test_the_review_names_a_habit_and_leads_to_drills_that_bring_its_moves_back():
    browser = Browser()
    table = play_out(browser.table("greed", seed=2))
    debrief = reviewed(table)
    worst = habits_of(debrief.review, 0)[0]
    assert worst.habit is Habit.KEEPING_TOO_MANY
    assert what_happened(worst) in text(table)
    assert debrief.habits[0][0].drills_link == "/play/drills/?game=greed&habit=keeping-too-many"
    assert "/play/strategy/#greed-keep-a-" in table.html()
    assert record.load(browser.store)[0].habits[worst.habit] == worst.times

    saved = browser.store.texts["mistakes"]
    reviewed(browser.reload(table))
    assert browser.store.texts["mistakes"] == saved

    drills = opened(Drills, browser, game="greed", habit=worst.habit, seed=1)
    assert next_puzzle(drills)
    costliest = max(worst.played, key=lambda decision: decision.cost)
    assert drills.drill.advice.sentence == costliest.advice.sentence
    assert "This is from one of your games. Which move" in text(drills)
    drills.answer([answer.move for answer in drills.drill.answers].index(costliest.move))
    assert costliest.why in text(drills)
    assert next_puzzle(drills) is None
    assert drills.match.rolled


def test_a_loser_whose_own_dice_were_kind_is_not_told_of_bad_luck():
    players, kind_dice = seated([Player(), Player("Ann")]), 0
    for seed in range(12):
        game = Game(TossUp(target=30), players, seed)
        game = replace(game, steps=tuple(play(game.start, [MostPoints(), Risky()], seed=seed)))
        debrief, loser = Debrief(game, review(game.steps), "/"), 1 - game.match.winner
        verdict, luck = debrief.verdicts()[loser], debrief.review.luck(loser)
        assert "more by bad luck" not in verdict or luck < 0
        if "the winner’s good luck" in verdict:
            kind_dice += 1
            assert 0 <= luck < debrief.review.luck(1 - loser)
    assert kind_dice


def test_a_mistake_comes_back_until_it_is_solved_twice():
    browser = Browser({"mistakes": sample("mistakes-1").replace('"right": 1', '"right": 0')})
    for said in ("come back on another visit", "won’t come back"):
        drills = opened(Drills, browser, game="greed")
        assert next_puzzle(drills).chosen == Roll(2)
        assert [answer.move for answer in drills.drill.answers] == [Roll(6), Roll(2), Bank()]
        assert "a game that Zoë played" in text(drills)
        answer_rightly(drills)
        assert said in text(drills)
        assert (next_puzzle(drills), next_puzzle(drills)) == (None, None)
    assert mistakes.load(browser.store) == []


def test_a_mistake_comes_back_only_under_its_own_rules_and_a_damaged_one_is_passed_over():
    farkle = "greed " + " ".join(f"{k}={v}" for k, v in Greed.preset("farkle").changes().items())
    browser = Browser({"mistakes": sample("mistakes-1")})
    assert next_puzzle(opened(Drills, browser, rules=farkle)) is None
    damaged = Browser({"mistakes": sample("mistakes-1").replace("350", "351")})
    drills = opened(Drills, damaged, game="greed", habit="no-such-habit")
    assert next_puzzle(drills) is None
    assert drills.drill


def test_a_puzzle_with_nothing_to_bank_asks_how_many_dice():
    browser = Browser()
    poor = Decision(advise(Match.at(Greed())), Roll(3))
    report = HabitReport(Habit.ROLLING_TOO_FEW, (Error(0, poor, played=True),))
    mistakes.add(browser.store, "You", [report])
    drills = opened(Drills, browser, game="greed")
    assert next_puzzle(drills)
    assert "<h2>How many dice?</h2>" in drills.html()
    answer_rightly(drills)
    next_puzzle(drills)
    assert "<h2>Roll or bank?</h2>" in drills.html()


def test_a_poor_keep_below_the_opening_minimum_leads_to_the_lesson_on_keeping():
    match = Match.at(Greed.preset("farkle"), turn=300, left=3, rolled="112")
    poor = Decision(advise(match), Keep("1"))
    assert poor.reason.cause.name == "KEEP_OPENS"
    assert lesson_for(poor) == SECTIONS["which-dice-to-keep"]


def test_games_from_before_habits_do_not_read_as_faultless():
    shown = text(opened(RecordFigure, Browser({"record": sample("record-1")})))
    assert "never checked for habits, and are left out here: 1." in shown
    assert "No poor habit" not in shown

    shown = text(opened(RecordFigure, Browser({"record": sample("record-2")})))
    assert "Keeping too many dice Practise this Game 2: 3 2 So far: 3 of 20 decisions." in shown
    assert "Game 1:" not in shown


def test_the_record_shows_a_habit_going_away():
    browser = Browser()
    for seed in range(4):
        table = browser.table(fragment=f"v=1&target=40&seed={seed}")
        reviewed(play_out(table, Perfect() if seed >= 2 else None))
    entries = record.load(browser.store)
    early = sum(entry.habits[Habit.BANKING_EARLY] for entry in entries[:2])
    before, after = (sum(e.decisions for e in games) for games in (entries[:2], entries[2:]))
    assert (
        f"In the last 2 games: 0 of {after} decisions. "
        f"In the 2 before that: {early} of {before} decisions."
    ) in text(opened(RecordFigure, browser))


@pytest.mark.parametrize("game", GAMES.values())
def test_the_ladder_has_every_bot_in_order_of_strength(game):
    ladder = presentation_of(game).ladder
    assert sorted(ladder) == sorted(bot.slug for bot in NAMED_BOTS)
    assert [slug for slug in ladder if slug != "card"] == [bot.slug for bot in ladder_for(game())]


@pytest.mark.parametrize(
    ("won", "sound", "decisions", "stars"),
    [
        (True, 0, 10, [Star.WIN]),
        (False, 6, 8, [Star.GOOD]),
        (False, 9, 10, [Star.GOOD, Star.GREAT]),
        (False, 4, 4, []),
    ],
)
def test_stars_are_for_decisions_as_well_as_wins(won, sound, decisions, stars):
    assert stars_of(record.Entry("", "greed", "Ann", won, decisions, sound, 0)) == stars


def test_any_bot_can_be_played_at_once_and_a_star_is_never_lost():
    browser = Browser()
    ladder = opened(Ladder, browser)
    assert all(f"play/toss-up/?bot={bot.slug}" in ladder.html() for bot in NAMED_BOTS)
    earned = []
    for like in (Perfect(), None):
        table = browser.table(bot="perfect")
        wait(table)
        assert (table.game.players[1].name, table.game.steps) == ("Owl", ())
        table._lay_out(replace(table.game, seed=1))
        reviewed(play_out(table, like))
        earned.append(opened(Ladder, browser).rungs("toss-up")[-1].stars)
    assert {Star.GOOD, Star.GREAT} <= earned[0] <= earned[1]


def test_a_daily_game_does_not_hide_a_named_persons_stars():
    browser = Browser({"record": sample("record-2")})
    daily = replace(record.load(browser.store)[-1], name="You")
    assert daily.daily
    own = replace(daily, id="own", name="Mia", rival="perfect", daily=None)
    record.FORMAT.save(browser.store, record.GameHistory([own, daily]))
    ladder = opened(Ladder, browser)
    assert ladder.names == ["Mia", "You"]
    assert Star.WIN in ladder.rungs("greed")[-1].stars


def test_the_ladder_never_replaces_an_unfinished_game_without_asking():
    browser = Browser()
    press(browser.table(), "roll")
    assert browser.table(bot="one-ahead").dialog == ""
    table = browser.table(bot="risky")
    assert (table.dialog, len(table.game.steps)) == ("new game", 1)
    table.start({})
    assert table.game.players[1].name == "Hare"
    assert browser.table(bot="yeti").game.players[1].name == "Hare"
    assert browser.notices == ["There is no bot 'yeti'. Here is your own game."]


def test_people_who_choose_differently_still_meet_the_same_rows_of_dice():
    def rolls(like):
        browser = Browser()
        link = opened(DailyGames, browser, day="2026-01-05").link("toss-up")
        steps = play_out(browser.follow(link), like).game.steps
        return {
            (step.seat, step.before.turns_taken[step.seat], step.before.rolls_taken): step.dice
            for step in steps
            if step.dice
        }

    careful, perfect = rolls(None), rolls(Perfect())
    assert careful != perfect
    assert len(careful.keys() & perfect.keys()) > 10
    assert all(careful[roll] == perfect[roll] for roll in careful.keys() & perfect.keys())
    seed = daily_game.game_of(Greed(), date(2026, 1, 5)).seed
    assert seed == 10020260105
    assert Greed().throw(4, seed, 0, 2, 1) == Greed().throw(10, seed, 0, 2, 1)[:4]


def test_the_first_finished_try_is_the_days_result():
    browser = Browser()
    table = browser.follow(opened(DailyGames, browser, day="2026-01-05").link("toss-up"))
    first = reviewed(play_out(table)).daily
    assert (first.daily.score, first.daily.rival_score) == table.match.scores
    table.play_again(table.game.stamp)
    wait(table)
    assert reviewed(play_out(table, Perfect())).daily == first
    assert "this game was practice" in text(table)
    assert opened(DailyGames, browser, day="2026-01-05").results == [first]


def test_the_copied_result_has_no_name_and_leads_to_its_day():
    daily = opened(DailyGames, Browser({"record": sample("record-2")}), day="2026-12-01")
    assert daily.results[0].text("https://school.example/").splitlines() == [
        "Roll or Bank: daily Greed, 1 December 2026",
        "I beat Fox, 10,450 to 8,200.",
        "Good decisions: 16 of 20.",
        "The coach helped me.",
        "★★☆",
        "https://school.example/play/daily/?day=2026-12-01",
    ]


def test_a_result_with_a_hint_at_every_move_counts_no_decisions():
    (result,) = opened(DailyGames, Browser({"record": sample("record-2")})).results
    all_hints = replace(result, entry=replace(result.entry, decisions=0, sound=0, habits={}))
    assert all_hints.lines == ["I beat Fox, 10,450 to 8,200.", "The coach helped me.", "★☆☆"]


@pytest.mark.parametrize("day", ["soon", "2026-02-30", "9999-12-31", "0001-01-01"])
def test_a_day_without_a_game_is_refused(day):
    browser = Browser()
    daily = opened(DailyGames, browser, day=day)
    assert browser.notices == [f"There is no daily game for '{day}'. Here is today’s."]
    today = daily.day
    daily.go_back_a_day()
    assert daily.day == today - timedelta(days=1)


def test_only_the_days_own_set_up_is_a_daily_game():
    game = daily_game.game_of(TossUp(), date(2026, 1, 5))
    changes = [{"rules": TossUp(target=10)}, {"starter": 1}, {"seed": 7}, {"seed": 10**15 - 1}]
    assert [daily_game.day_of(replace(game, **change)) for change in changes] == [None] * 4

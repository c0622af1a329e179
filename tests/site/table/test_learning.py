"""The review, the record, the drills and the coach's page."""

import json
import re
from pathlib import Path

import pytest

from rollbank import Bank, Greed, Keep, Match, Perfect, Roll, TossUp, advise
from rollbank.review import Decision, hint
from rollbank_site.host.cli import main
from rollbank_site.table import record
from rollbank_site.table.ask import AskTheCoach
from rollbank_site.table.debrief import lesson_for
from rollbank_site.table.drills import Drills
from rollbank_site.table.record_figure import RecordFigure
from tests.site.table.seats import Browser, make, play_out, press, reviewed, text, wait

RELEASED_RECORD = (Path(__file__).parent / "samples/record-1.json").read_text(encoding="utf-8")


def test_a_player_is_told_that_they_played_well_and_lost():
    games = (Browser().table(fragment=f"v=1&target=30&seed={seed}") for seed in range(20))
    table = next(table for table in games if play_out(table, Perfect()).match.winner == 1)
    reviewed(table)
    assert "You played well and lost." in text(table)
    assert "No costly moves" in text(table)


@pytest.mark.parametrize("game", ["toss-up", "greed"])
def test_the_sum_on_the_page_adds_up_and_the_worst_move_can_be_tried_again(game):
    browser = Browser()
    table = play_out(browser.table(game, seed=2))
    debrief = reviewed(table)
    cells = re.findall(r"<td>([+−]?[\d.]+)%</td>", table.html())[:6]
    *lines, result = (float(cell.replace("−", "-")) for cell in cells)
    assert sum(lines) == pytest.approx(result)
    assert result == 100 * (table.match.winner == 0)
    assert table.chart.data["seat0"][-1] == result / 100
    worst = debrief.review.costliest([0])[0]
    again = browser.follow(debrief.retry_link(worst))
    assert not again.bots_turn
    assert advise(again.match).sentence == worst.decision.advice.sentence
    make(again, worst.decision.move)
    assert again.game.steps
    assert not browser.follow(debrief.retry_link(worst)).game.steps


@pytest.mark.parametrize(
    ("game", "link", "note"),
    [
        ("greed", "target=3000&four_of_a_kind=double", "in expected points"),
        ("toss-up", "target=20&person=&person=&bot=risky", "these are estimates"),
    ],
)
def test_a_review_says_when_it_is_not_exact(game, link, note):
    table = play_out(Browser().table(game, f"v=1&seed=1&{link}"))
    reviewed(table)
    assert note in text(table)


@pytest.mark.parametrize(
    ("match", "move", "lesson"),
    [
        (Match.at(TossUp(), (99, 98), 2), Bank(), "playing-to-win/#how-big-a-lead"),
        (Match.at(TossUp(), (10, 90), 39), Bank(), "playing-to-win/#points-or-wins"),
        (Match.at(TossUp(), (0, 0), 3), Bank(), "roll-or-bank/#one-more-roll"),
        (Match.at(TossUp(), (0, 0), 49), Roll(1), "roll-or-bank/#find-the-balance-point"),
        (Match.at(Greed(), (500, 0)), Roll(2), "counting-in-greed/#is-it-safer-to-roll-fewer"),
        (Match.at(Greed(), rolled="6666123345"), Keep("5"), "winning-at-greed/#which-dice-to-keep"),
    ],
)
def test_a_poor_move_leads_to_its_lesson(match, move, lesson):
    assert lesson_for(Decision(advise(match), move)).path == f"lessons/{lesson}"


def shown_record(browser):
    with browser.visit().active():
        return text(RecordFigure())


def test_the_record_shows_improvement_and_counts_each_game_once():
    browser = Browser()
    for seed in range(4):
        table = browser.table(fragment=f"v=1&target=40&seed={seed}")
        play_out(table, Perfect() if seed >= 2 else None)
        table.play_again(table.game.stamp)  # Before the game has been graded.
        wait(table)
    reviewed(play_out(table, Perfect()))
    assert "4 played" in shown_record(browser)
    assert "improving. In the last 2 games 100% were good" in shown_record(browser)


def test_the_record_of_the_first_release_opens_whole_and_no_entry_is_ever_dropped():
    saved = json.loads(RELEASED_RECORD)
    (entry,) = saved["data"]["games"]
    saved["data"]["games"] = year = [entry | {"id": f"{n:016x}"} for n in range(4000)]
    browser = Browser({"record": json.dumps(saved)})
    assert "4,000 played" in shown_record(browser)
    reviewed(play_out(browser.table(fragment="v=1&target=10&seed=1")))
    *old, new = json.loads(browser.store.texts["record"])["data"]["games"]
    assert (old, new["name"], browser.notices) == (year, "You", [])
    assert len(browser.store.texts["record"]) < 130 * 4001


def test_moves_made_with_a_hint_stay_out_of_the_record():
    browser = Browser()
    table = browser.table(fragment="v=1&target=5&final_round=none&seed=3")
    press(table, "roll")
    table.hint()
    wait(table)
    table = browser.table(fragment="v=1&target=5&final_round=none&seed=3")
    press(table, "bank")
    assert reviewed(table).review.tally(0).decisions == 0
    assert [(entry.won, entry.decisions) for entry in record.load(browser.store)] == [(True, 0)]


@pytest.mark.parametrize("answer", ["insist", "coach.think_again", "hint"])
def test_a_stopped_move_is_listed_and_counts_as_poor_in_both_review_and_record(answer):
    browser = Browser()
    table = browser.table(fragment="v=1&target=20&seed=3")
    table.settings.coach = "tutor"
    press(table, "roll")
    why = Decision(advise(table.match), Bank()).why
    press(table, "bank")
    assert why in text(table)
    table.handle({"do": answer})
    wait(table)
    table = browser.reload(table)
    reviewed(play_out(table, Perfect()))
    (entry,) = record.load(browser.store)
    assert entry.decisions - entry.sound == 1
    shown = text(table)
    assert f"Your good decisions: {entry.sound} of {entry.decisions}" in shown
    assert f"{entry.sound / entry.decisions:.0%} of the decisions were good" in shown
    assert f"stopped by the tutor {why}" in shown
    assert "played well" not in shown


def test_every_poor_move_of_a_game_has_its_reason_in_the_review():
    table = play_out(Browser().table("greed", seed=2))
    poor = [m.decision for m in reviewed(table).review.decisions(0) if not m.good]
    assert len(poor) >= 5
    assert all(decision.why in text(table) for decision in poor)


def test_a_shared_replay_never_says_that_its_receiver_won():
    games = (Browser().table(fragment=f"v=1&target=10&seed={seed}") for seed in range(20))
    table = next(table for table in games if play_out(table, Perfect()).match.winner == 0)
    replay = Browser().follow(reviewed(table).replay_link)
    reviewed(replay)
    assert "Player 1 played well and won." in text(replay)
    assert not re.search(r"You won|You played|Your (rolls|good|chance at)", text(replay))


def test_a_last_bust_is_shown_as_the_losers():
    games = (Browser().table(fragment=f"v=1&target=20&seed={seed}") for seed in range(20))
    ends = (play_out(table, Perfect()) for table in games)
    table = next(table for table in ends if table.match.winner == 0 and table.game.steps[-1].bust)
    assert "Fox lost" in text(table)
    assert "Fox went bust" in text(table)


def test_drills_mark_one_answer_a_puzzle():
    with Browser().visit(seed=1, game="greed-dice").active():
        drills = Drills()
    for right in (True, True, False):
        drills.deal()
        wait(drills)
        assert "Which dice?" in text(drills)
        best = drills.drill.answers.index(drills.drill.advice.best)
        drills.answer(best if right else int(not best))
        drills.answer(best)
    assert "Not this time." in text(drills)
    assert Decision(drills.drill.advice, drills.drill.answers[not best].move).why in text(drills)
    assert "2 of 3 right 2 best run" in text(drills)
    assert Browser().follow(drills.link).match.keeps == drills.drill.match.keeps
    drills.topic = "toss-up"
    wait(drills)
    assert "Roll or bank?" in text(drills)


def asked(game, **fields):
    with Browser().visit(game=game).active():
        coach = AskTheCoach()
    coach.ask(fields)
    wait(coach)
    return coach


def test_the_coach_reads_dice_from_a_real_table_and_follows_the_turn():
    coach = asked(
        "greed", mine="1,200", rival0="3 000", aside="3 3 3", rolled="3, 1, 4, 6, 2, 2, 4"
    )
    match = Match.at(Greed(), (1200, 3000), aside="333", rolled="3146224")
    assert advise(match).sentence in text(coach)
    coach.follow()
    wait(coach)
    assert coach.advice.match.turn == match.play(advise(match).best.move, 0).after.turn
    assert asked("toss-up", turn="7", rolled="g y r").advice.match.turn.total == 8


@pytest.mark.parametrize(
    ("game", "fields", "cause"),
    [
        ("greed", {"mine": "lots"}, "A score must be a whole number, not 'lots'"),
        ("greed", {"mine": "1225"}, "in steps of 50"),
        ("greed", {"rolled": "1237"}, "'7' is not a face"),
        ("greed", {"rolled": "234"}, "is a bust"),
        ("greed", {"aside": "33"}, "can't be held as a set"),
        ("greed", {"aside": "33315"}, "single"),
        ("toss-up", {"rolled": "RY", "turn": "8"}, "one yellow and one red"),
        ("toss-up", {"mine": "100"}, "gets no more turns"),
        ("toss-up", {"dice": "13"}, "Number of dice must be a whole number from 1 to 12"),
    ],
)
def test_an_impossible_position_is_refused_and_stays_in_the_form(game, fields, cause):
    coach = asked(game, **fields)
    assert cause in text(coach)
    assert coach.advice is None
    assert f'value="{next(iter(fields.values()))}"' in coach.html()


@pytest.mark.parametrize(
    ("game", "fields", "turn"),
    [
        ("toss-up", {"rolled": "5 greens, 3 Yellow and 2 red"}, (5, 5)),
        ("toss-up", {"turn": "7", "rolled": "red green yellow"}, (8, 2)),
        ("toss-up", {"turn": "7", "rolled": "2 greens and a red"}, (9, 1)),
        (
            "greed",
            {"turn": "350", "aside": "three 3s", "rolled": "three 5s, two 2s and a 1"},
            (350, 6),
        ),
        ("greed", {"turn": "500", "rolled": "1 1 5"}, (500, 3)),
        ("greed", {"turn": "300", "aside": "333", "rolled": "1 2 4 6"}, (300, 7)),
    ],
)
def test_the_coach_reads_dice_as_people_type_them(game, fields, turn):
    with Browser().visit(game=game).active():
        coach = AskTheCoach()
    coach.ask(fields)
    wait(coach)
    assert (coach.problem, coach.advice.match.turn[:2]) == ("", turn)


def test_the_coachs_page_and_the_command_explain_a_move_in_the_tutors_words(capsys):
    advice = advise(Match.at(Greed(), turn=350, left=6))
    why = Decision(advice, Roll(2)).why
    coach = asked("greed", turn="350", left="6")
    assert hint(advice) in text(coach)
    coach.compare({"move": "R2"})
    assert why in text(coach)
    coach.edit({"mine": "500"})
    assert why not in text(coach)

    command = ["advise", "greed", "--scores", "0,0", "--turn", "350", "--left", "6", "--move"]
    assert main([*command, "r2", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["why"] == why
    assert main([*command, "R2"]) == 0
    assert why in " ".join(capsys.readouterr().out.split())
    for move, cause in [("R7", "from 1 to 6"), ("K5", "Roll first"), ("R2 B", "one move")]:
        assert main([*command, move]) == 2
        assert cause in capsys.readouterr().err


def test_the_coach_keeps_house_rules_through_clear_and_a_change_of_game():
    coach = asked("greed", mine="500", target="5000", doubles="nothing")
    coach.clear()
    assert (coach.advice, coach.position["mine"]) == (None, "")
    coach.game = "toss-up"
    coach.game = "greed"
    coach.ask({})
    wait(coach)
    assert coach.advice.match.rules == Greed(target=5000, doubles="nothing")


def test_the_keypad_adds_to_dice_that_were_typed_as_words():
    coach = asked("toss-up", turn="6", rolled="2 greens and a red")
    coach.add_die("Y")
    assert coach.position["rolled"] == "GGRY"
    coach.edit({"rolled": "two reds"})
    coach.drop_die()
    assert coach.position["rolled"] == "R"


def test_a_loser_is_told_whether_it_was_more_the_dice_or_the_moves():
    told = set()
    for seed in range(12):
        table = play_out(Browser().table(fragment=f"v=1&target=50&seed={seed}"))
        debrief = reviewed(table)
        review, (line,) = debrief.review, debrief.verdicts()
        if "lost, more" in line or "cost more than bad luck" in line:
            unlucky = review.luck(1) - review.luck(0) > review.errors(0)
            assert ("luck than by mistakes" in line) == unlucky
            told.add(unlucky)
    assert told == {True, False}


def test_coming_back_to_a_game_finds_its_review_as_it_was_left():
    browser = Browser()
    table = play_out(browser.table(fragment="v=1&target=10&seed=1"))
    reviewed(table)
    again = browser.table(fragment="v=1&target=10&seed=1")
    assert again.review_open
    again.close_review()
    assert not browser.table(fragment="v=1&target=10&seed=1").review_open


@pytest.mark.parametrize(
    ("move", "mark"), [(Roll(6), "Best move!"), (Bank(), "better to roll six")]
)
def test_the_first_move_from_a_set_position_is_marked(move, mark):
    table = Browser().table(fragment="v=1&seed=1&scores=0-0&turn=4")
    make(table, move)
    assert mark in text(table)


def test_a_second_tap_after_the_last_move_cannot_start_a_new_game():
    table = Browser().table(fragment="v=1&scores=90-102&turn=15")
    press(table, "bank")
    asleep = f'data-do="play_again" data-arg="{table.game.stamp}" aria-disabled="true"'
    assert asleep in table.html()
    table.settle()
    assert asleep not in table.html()


def test_a_game_thrown_away_in_the_final_round_is_never_put_down_to_luck():
    link = "v=1&seed=1&four_of_a_kind=double&scores=9000-10000&turn=300&aside=333"
    table = Browser().table("greed", link)
    make(table, Bank())
    assert reviewed(table).verdicts() == [
        "You lost this one. Some moves cost more than bad luck did, and you can practise those."
    ]

    games = (f"v=1&seed={seed}&four_of_a_kind=double&target=1000&starter=1" for seed in range(9))
    table = next(t for t in map(bank_short, games) if t.match.winner == 1 and t.threw_it)
    assert reviewed(table).verdicts() == ["You lost, with moves to learn from."]


def bank_short(link):
    """A game in which the person keeps the least and banks it, in the final round too."""
    table = Browser().table("greed", link)
    table.threw_it = False
    while not table.match.over:
        match = table.match
        if table.bots_turn:
            table.skip()
            wait(table)
        elif match.final_round and Bank() in match.moves:
            table.threw_it = advise(match).win > 0.5
            make(table, Bank())
        else:
            make(table, Perfect().choose(match).move)
    return table

"""A family's own rules: the editor, the pages that offer them, and solving in the background."""

import base64
import json
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest

from rollbank import Basis, Greed, Keep, Match, Roll, is_solved, solve
from rollbank.solver import two_player
from rollbank.waiting import finish
from rollbank_lessons.games import Player, narration, seated
from rollbank_site.records import formats
from rollbank_site.table import links, solver_bar
from rollbank_site.table.game import Game
from rollbank_site.table.own_rules.page import OwnRulesPage
from rollbank_site.table.pages import CoachPage, DrillsPage, PlayGame
from rollbank_site.table.rule_book import MOST_TABLES, RuleBook
from rollbank_site.table.scorekeeper import wording
from rollbank_site.table.scorekeeper.page import ScorePage
from rollbank_site.table.scorekeeper.sheet import Entry, Sheet
from tests.site.table.seats import Browser, press, text, wait

FARKLE = Greed.preset("Farkle")
SMALL = Greed(dice=5, target=1000, three_ones=500, opening=300)
SAMPLE = (Path(__file__).parent / "samples/own-rules-1.json").read_text("utf-8")
GRANDMAS = Greed(5000, hot_dice="yes", dice=6, big_sets="adding", straight=2000, opening=350)


@pytest.fixture(autouse=True)
def new_python(monkeypatch):
    def restart():
        monkeypatch.setattr(two_player, "_tables", {})
        monkeypatch.setattr(solver_bar, "_latest", [])

    restart()
    return restart


def opened(browser, page, address=""):
    """Return the page's main figure and its solver's bar."""
    parts = urlsplit(address)
    visit = browser.visit(parts.fragment, **dict(parse_qsl(parts.query)))
    with visit.active():
        return tuple(figure for _, figure in page.open(visit))


def editor_in(browser, address=""):
    return opened(browser, OwnRulesPage(), address)[0]


def test_the_table_and_the_card_follow_each_edit():
    editor = editor_in(Browser())
    assert editor.rules == FARKLE and "Your first score must be 500 or more" in text(editor)
    editor.edit({"three_ones": "1,000", "big_sets": "adding", "two_triples": "0", "opening": "0"})
    shown = text(editor)
    assert "100 1,000 2,000 3,000 4,000" in shown and "Your first score" not in shown
    assert shown.count("Two triples") == 1 and "Bust 66.7% 44.4% 27.8% 15.7% 7.7% 2.3%" in shown
    editor.edit({"dice": "5", "big_sets": "none", "final_round": "none"})
    shown = text(editor)
    assert "all five dice" in shown and "full at three" in shown and "wins at once" in shown
    assert "Straight" not in shown and "Last licks" not in shown


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"straight": "1234"}, "Straight must be a whole number from 0 to 5,000 in steps of 50"),
        ({"dice": ""}, "Number of dice must be a whole number from 5 to 10"),
        (
            {"dice": "5", "big_sets": "none", "hot_dice": "no", "opening": "1000"},
            "No game could end: a player needs 1,000 to open",
        ),
    ],
)
def test_bad_rules_are_refused_with_the_cause_and_what_was_typed_stays(fields, cause):
    browser = Browser()
    editor = editor_in(browser)
    editor.keep({"name": "Ours", **fields})
    assert cause in text(editor) and fields.items() <= editor.fields.items()
    assert not browser.store.texts and "data-copy" not in editor.html()


def test_kept_rules_are_offered_by_name_at_the_table_the_scorekeeper_and_the_coach():
    browser = Browser({"own-rules": SAMPLE})
    formats.check("own-rules", SAMPLE)
    table = browser.table("greed")
    table.use_preset("Grandma’s rules")
    assert table.game.rules == GRANDMAS and "Greed Grandma’s rules" in text(table)

    keeper, _ = opened(browser, ScorePage())
    keeper.set_up("greed")
    keeper.form.use_preset("Grandma’s rules")
    keeper.start({"target": "3000"})
    assert "Grandma’s rules, to 3,000" in text(keeper)

    coach, _ = opened(browser, CoachPage(), "?game=greed")
    coach.use_preset("Grandma’s rules")
    coach.ask({"rolled": "123456"})
    wait(coach)
    assert coach.advice.match.keeps[0].points == 2000
    assert "Grandma" not in text(browser.table("toss-up"))


def test_the_editors_links_open_each_page_with_the_rules_chosen():
    browser = Browser()
    editor = editor_in(browser)
    editor.edit({"straight": "2500"})
    rules = FARKLE.but(straight=2500)
    table, _ = opened(browser, PlayGame(Greed()), editor.link_to_page("play/greed/"))
    assert table.dialog == "new game" and table.form.game(1).rules == rules
    assert (
        opened(browser, ScorePage(), editor.link_to_page("play/score/"))[0].form.game(1).rules
        == rules
    )
    coach, _ = opened(browser, CoachPage(), editor.link_to_page("play/coach/"))
    assert coach.rule_fields["straight"] == "2500" and "Sets aside" not in text(coach)
    assert editor_in(browser, links.rules_card_link("/", rules)).rules == rules
    assert editor_in(browser, f"?rules={editor.visit.query['rules']}").rules == rules  # A reload.

    assert opened(browser, PlayGame(Greed()), "?rules=greed dice=3")[0].dialog == ""
    assert "dice must be a whole number from 5 to 10" in browser.notices[-1]


def test_a_link_carries_the_rules_and_their_name_as_text():
    editor = editor_in(Browser())
    editor.edit({"name": "<b>Us</b> & =them", "straight": "3000"})
    browser = Browser()
    other = editor_in(browser, editor.link)
    assert (other.rules, other.title) == (editor.rules, "<b>Us</b> & =them")
    assert "<b>Us" not in other.html() and not browser.store.texts
    other.keep({})
    assert editor_in(browser).is_kept


def test_a_link_that_is_cut_anywhere_never_gives_other_rules():
    link = links.own_rules_link("/", GRANDMAS, "Gran")
    assert link == (
        "/play/own-rules/#v=1&count=7&target=5000&hot_dice=yes&dice=6&big_sets=adding"
        "&straight=2000&opening=350&name=Gran"
    )
    for length in range(link.index("=") + 1, len(link) - len("=Gran")):
        browser = Browser()
        editor = editor_in(browser, link[:length])
        assert browser.notices and editor.rules == FARKLE


def test_no_table_is_lost_by_keeping_or_deleting():
    browser = Browser({"own-rules": SAMPLE})
    editor = editor_in(browser)
    editor.start_from("Farkle")
    for name, cause in [("", "Give your rules a name"), ("farkle", "We use the name")]:
        editor.keep({"name": name})
        assert cause in text(editor)
    editor.keep({"name": " grandma’s  rules"})
    assert "You already have other rules called" in text(editor)
    assert browser.store.texts["own-rules"] == SAMPLE

    editor.start_from("Grandma’s rules")
    editor.keep({"straight": "2500"})
    editor.keep({"name": "Quick", "target": "2000"})
    editor.delete()
    assert list(editor.book.own(Greed)) == ["Grandma’s rules"]
    editor.bring_back()
    changed = GRANDMAS.but(straight=2500)
    kept = RuleBook(browser.visit()).own(Greed)
    assert kept == {"Grandma’s rules": changed, "Quick": changed.but(target=2000)}

    for number in range(MOST_TABLES):
        editor.keep({"name": f"Copy {number}"})
    assert "Delete one first" in text(editor) and len(editor.book.tables) == MOST_TABLES


def small_game(browser):
    players = seated([Player(), Player(bot="perfect")])
    return opened(browser, PlayGame(Greed()), links.new_game_link("/", SMALL, 1, players))


def test_solving_can_be_stopped_goes_on_at_another_page_and_is_kept(new_python):
    browser = Browser()
    table, bar = small_game(browser)
    assert "Until then, Owl and the coach play for points" in text(bar)
    press(table, "roll")
    table.hint()
    assert table.coach.advice.basis is Basis.POINTS and bar.busy
    bar.pause()
    assert not bar.busy and "Solving has stopped" in text(bar)

    coach, bar = opened(browser, CoachPage(), links.with_rules("/", SMALL))
    coach.ask({"mine": "500", "turn": "200", "left": "3"})
    assert coach.advice.basis is Basis.POINTS and bar.state == "stopped"
    bar.go_on()
    wait(bar)
    assert coach.advice.basis is Basis.EXACT and "These rules are solved" in text(bar)

    new_python()
    assert not is_solved(SMALL)
    _, bar = small_game(browser)
    assert is_solved(SMALL) and not bar.busy and text(bar) == ""


def test_a_solution_of_version_1_opens_and_is_still_right():
    kept = (Path(__file__).parent / "samples/solved-1.json").read_text("utf-8")
    name = "device/solved/greed+dice=5+opening=300+target=1000+three_ones=500.wins"
    _, bar = small_game(Browser({name: kept}))
    assert is_solved(SMALL) and not bar.busy
    assert solve(SMALL).table == pytest.approx(finish(two_player.solve_table(SMALL)), abs=1e-7)


def test_drills_wait_for_the_solution_and_then_follow_the_rules():
    drills, bar = opened(Browser(), DrillsPage(), links.drills_link("/", SMALL))
    drills.deal()
    assert "once these rules are solved" in text(drills)
    wait(bar)
    wait(drills)
    assert drills.drill.match.rules == SMALL
    assert links.drills_link("/", Greed(hot_dice="yes")) == "/play/drills/?game=greed"


def test_a_damaged_solution_is_worked_out_again(new_python):
    browser = Browser()
    wait(small_game(browser)[1])
    (name,) = browser.store.names("device/")
    whole = browser.store.texts[name]
    damaged = {"version": 1, "data": {"data": base64.b64encode(b"no table").decode()}}
    browser.store.texts[name] = json.dumps(damaged)
    new_python()
    wait(small_game(browser)[1])
    assert browser.store.texts[name] == whole


@pytest.mark.parametrize(
    ("rules", "says_so"),
    [(Greed(), False), (FARKLE, False), (Greed(hot_dice="yes"), True)],
    ids=str,
)
def test_only_rules_that_will_stay_unsolved_say_so(rules, says_so):
    table, bar = opened(Browser(), PlayGame(Greed()), links.new_game_link("/", rules))
    assert ("take too long to solve here" in text(table)) == says_so
    assert not bar.busy and text(bar) == ""


def test_the_table_tells_of_the_opening_minimum():
    rules = FARKLE.but(hot_dice="no")
    table = Browser().follow(links.position_link("/", Match.at(rules, (0, 0), 400, 1)))
    assert "Your first score must be 500 or more, so roll again." in text(table)
    assert "500 or more" in table.why_not("bank") and table.session.move_for("roll") == Roll(1)
    step = table.match.roll("5").after.keep("5")
    assert narration.happened(step, table.game.players) == (
        "You kept one 5 for 50. The turn ends at 450, and a first score must be 500 or more, "
        "so it scores nothing."
    )
    table.session.go_to([table.match.roll("5")])
    table.session.play(Keep("5"))
    assert "You lost 450" in text(table) and "too few" in text(table)


def test_the_scorekeeper_holds_to_the_opening_minimum():
    keeper, _ = opened(Browser(), ScorePage(), links.with_rules("/", FARKLE))
    keeper.start({})
    keeper.pad.type_digits("450")
    keeper.press(f"total {keeper.stamp}")
    assert "first score must be 500 or more, so you can't bank 450" in text(keeper)
    assert not keeper.sheet.lines

    setup = Game(FARKLE, seated([Player("Ann"), Player("Ben")]), seed=1)
    sheet = Sheet(setup).adding(map(Entry, [600, 0, 300, 0, 700]))
    corrected = sheet.corrected(0, Entry(0))
    assert (sheet.match.scores, corrected.match.scores) == ((1600, 0), (700, 0))
    assert wording.consequences(sheet, corrected) == [
        "A first score must be 500 or more, so the turn of 300 points in round 2 (Ann) scores "
        "nothing."
    ]
    assert wording.consequences(corrected, sheet) == [
        "The turn of 300 points in round 2 (Ann) counts again."
    ]

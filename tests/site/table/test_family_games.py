"""What a family with its own rules meets in the record, the editor and the scorekeeper."""

import json
from dataclasses import replace

import pytest

from rollbank import Greed, TossUp
from rollbank.habits import Habit
from rollbank_lessons.kit.store import UnreadableRecord
from rollbank_site.table import links, record
from rollbank_site.table.pages import CoachPage
from rollbank_site.table.record_figure import RecordFigure
from rollbank_site.table.rule_book import RuleBook
from tests.site.table import test_scorekeeper as score
from tests.site.table.seats import Browser, play_out, reviewed, text
from tests.site.table.test_own_rules_pages import FARKLE, GRANDMAS, editor_in, opened
from tests.site.table.test_saving import sample


def record_in(browser):
    with browser.visit().active():
        return RecordFigure()


def test_the_record_counts_house_rules_apart_whatever_the_target():
    browser = Browser()
    for seed, rules in enumerate(["target=10", "target=10&dice=3", "target=12&dice=3"]):
        debrief = reviewed(play_out(browser.table(fragment=f"v=1&{rules}&seed={seed}")))
    assert [entry.changes for entry in record.load(browser.store)] == [{}, {"dice": 3}, {"dice": 3}]
    assert debrief.trends[0].startswith("In 2 games so far")
    figure = record_in(browser)
    assert figure.labels == ["You, in Toss Up (house rules 1)", "You, in Toss Up"]
    assert (figure.rules, len(figure.games)) == (TossUp(dice=3), 2)


def test_the_record_names_farkle_and_a_familys_rules_and_its_drills_follow_them():
    browser = Browser({"record": sample("record-3.json"), "own-rules": sample("own-rules-1.json")})
    entries = record.load(browser.store)
    farkle = replace(entries[-1], id="farkle", changes=FARKLE.changes())
    record.FORMAT.save(browser.store, record.GameHistory([*entries, farkle]))
    figure = record_in(browser)
    assert figure.labels == [
        "Zoë, in Greed (Farkle)",
        "Zoë, in Greed (Grandma’s rules)",
        "Zoë, in Greed",
    ]
    assert "counted apart from standard Greed" in text(figure)
    drills = links.with_rules("/play/drills/", FARKLE)
    assert figure.drills_link(Habit.BANKING_EARLY) == f"{drills}&habit=banking-early"


def test_entries_that_name_no_rules_count_with_the_standard_game():
    figure = record_in(Browser({"record": sample("record-2.json")}))
    assert (figure.labels, len(figure.games)) == (["Zoë, in Greed"], 2)


@pytest.mark.parametrize("changes", [{"dice": 4}, {"colour": "red"}, {"target": 5000}])
def test_an_entry_with_impossible_rules_is_damage(changes):
    saved = json.loads(sample("record-3.json"))
    saved["data"]["games"][-1]["changes"] = changes
    with pytest.raises(UnreadableRecord):
        record.FORMAT.parse(json.dumps(saved))


def test_a_daily_game_does_not_hide_a_named_persons_record():
    browser = Browser({"record": sample("record-2.json")})
    own, daily = record.load(browser.store)
    record.FORMAT.save(browser.store, record.GameHistory([own, replace(daily, name="You")]))
    assert record_in(browser).labels == ["Zoë, in Greed", "You, in Greed"]


def test_changes_made_before_a_reload_can_replace_the_kept_rules():
    browser = Browser({"own-rules": sample("own-rules-1.json")})
    changed = GRANDMAS.but(straight=2500)
    editor = editor_in(browser, links.with_rules("/", changed))
    for _ in range(2):
        editor.keep({"name": "grandma’s rules"})
    assert "Replace “Grandma’s rules”" in text(editor)
    assert list(editor.book.own(Greed).values()) == [GRANDMAS]
    editor.overwrite()
    assert list(editor.book.own(Greed).values()) == [changed]


def test_replacing_is_not_offered_once_the_name_is_changed_and_delete_names_its_rules():
    editor = editor_in(Browser({"own-rules": sample("own-rules-1.json")}))
    editor.edit({"name": "Other"})
    assert "Delete “Grandma’s rules”" in text(editor)
    editor.start_from("Farkle")
    editor.keep({"name": "Grandma’s rules"})
    editor.edit({"name": "Other"})
    editor.overwrite()
    assert editor.book.own(Greed) == {"Grandma’s rules": GRANDMAS}


def test_an_empty_field_is_called_empty():
    editor = editor_in(Browser())
    editor.edit({"target": " "})
    assert "to 20,000 in steps of 50, but it is empty." in text(editor)


def test_kept_rules_still_open_if_a_preset_takes_their_name():
    saved = json.loads(sample("own-rules-1.json"))
    saved["data"]["tables"][0]["name"] = "Farkle"
    book = RuleBook(Browser({"own-rules": json.dumps(saved)}).visit())
    assert book.named(Greed)["Farkle"] == GRANDMAS


@pytest.mark.parametrize(("name", "rules"), [("Farkle", FARKLE), ("Grandma’s rules", GRANDMAS)])
def test_the_scorekeeper_offers_farkle_and_kept_rules_at_once(name, rules):
    keeper = score.opened(Browser({"own-rules": sample("own-rules-1.json")}))
    assert f'data-arg="greed {name}"' in keeper.html() and "play/own-rules/" in keeper.html()
    score.do(keeper, "set_up_named", f"greed {name}")
    score.do(keeper, "start", {})
    assert keeper.sheet.setup.rules == rules


def test_the_opening_minimum_says_whose_it_is_and_what_to_press():
    keeper = score.totals(score.begin(FARKLE), 600)
    assert "Ann banked 600 points. Ben’s first score must be 500 or more." in text(keeper)
    score.totals(keeper, 300)
    assert "you can't bank 300. If the turn has ended, press Bust." in text(keeper)


def test_a_bust_on_the_first_roll_loses_nothing():
    keeper = score.begin(FARKLE)
    score.use_dice(keeper)
    score.roll(keeper, "223346")
    assert "Ann scored 0" in text(keeper) and "lost" not in text(keeper)


def test_a_form_hides_a_house_rule_that_has_no_effect():
    field = 'name="four_of_a_kind"'
    keeper = score.opened(Browser())
    score.do(keeper, "set_up_named", "greed Farkle")
    assert field not in keeper.html()
    score.do(keeper, "form.fill", {"big_sets": "printed"})
    assert field in keeper.html()
    coach, _ = opened(Browser(), CoachPage(), links.with_rules("/", FARKLE))
    assert field not in coach.html() and 'name="straight"' in coach.html()

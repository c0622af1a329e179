import html
import random
import re
from functools import cache
from urllib.parse import parse_qs, urljoin, urlsplit

import pytest
from markupsafe import Markup

from rollbank_lessons.learning.mistakes import MISTAKES
from rollbank_site.classroom.tasks import links
from rollbank_site.classroom.tasks.questions import questions_for
from rollbank_site.host.teachers import facts
from rollbank_site.host.teachers.pages import unit_pages
from rollbank_site.host.teachers.units import units
from rollbank_site.teachers import pages as browser
from tests.site.teachers.test_teachers import page

PERIODS = {
    f"{unit.slug}-{number}": period
    for unit in units()
    for number, period in enumerate(unit.periods, start=1)
}
each_period = pytest.mark.parametrize("period", PERIODS.values(), ids=PERIODS)
each_unit = pytest.mark.parametrize("unit", units(), ids=lambda unit: unit.slug)
TASK_PAGES = (links.SET_PATH, links.MARK_PATH, links.PRINT_PATH)
RELEASED_IDS = {
    "chance": "56ab 0d5f 8897 7204 311c 845b e4d9 d56b 5df8 c78d",
    "probability": "6176 20b3 463b 4278 82f0 5263 a906 975a 2f44 df7a 6144 cb2b "
    "74ab 3687 35a7 a699 f9c4 7720 d8c5 f4c7 222b b434",
    "decisions": "4502 ddf8 be0f aff3 50d7 cc1d e701 fccd 5936 f100 3302 1df3 "
    "0892 a729 a676 492b f7ea e225 42a8 b92f c26b c352",
}


def tasks_of(unit):
    sheets = [task for each in unit.periods for task in (*each.worksheets.values(), each.ticket)]
    return [*sheets, *unit.tests.values()]


@cache
def links_on(path):
    main = page(path).partition("<main")[2].partition("</main")[0]
    found = re.findall(r'<a [^>]*href="([^"]*)"', main)
    return [urlsplit(urljoin(f"/{path}", html.unescape(link))) for link in found]


def test_the_units_have_their_lengths_and_the_browser_knows_every_page():
    lengths = {unit.ages: len(unit.periods) for unit in units()}
    assert lengths == {"Ages 8 to 10": 2, "Ages 11 to 13": 5, "Ages 14 and up": 5}
    assert [each.path for each in browser.unit_pages()] == [each.path for each in unit_pages()]


@each_period
def test_a_period_fills_45_minutes_and_names_its_mistakes(period):
    assert period.timetable[-1][1] == 45
    assert "Exit ticket" in [step.title for step in period.steps]
    assert period.mistakes and set(period.mistakes) <= set(MISTAKES)


@each_unit
def test_the_last_period_has_time_for_the_test_and_its_versions_differ(unit):
    last = unit.periods[-1].steps[-1]
    assert (last.title, last.minutes) == ("Unit test", unit.test.minutes)
    for a, b in zip(*(questions_for(test, "", None) for test in unit.tests.values()), strict=True):
        assert a.item == b.item
        assert a.written or a.question.text != b.question.text


@each_unit
def test_the_two_versions_of_a_test_ask_each_question_in_the_same_form(unit):
    # A generator has several forms at one level, and some are harder than others.
    forms = ["at least one number", "or more?", "were added", "both happen", "of a bust"]
    forms += ["Use the results", "Which list", "never get"]
    for a, b in zip(*(questions_for(test, "", None) for test in unit.tests.values()), strict=True):
        in_a, in_b = ([form for form in forms if form in each.question.text] for each in (a, b))
        assert in_a == in_b


@each_unit
def test_no_numbered_question_of_a_test_is_on_an_earlier_sheet(unit):
    def questions(tasks):
        asked = (each for task in tasks for each in questions_for(task, "", None))
        return {(a.question.text, str(a.question.table)) for a in asked if not a.written}

    *sheets, test_a, test_b = tasks_of(unit)
    assert questions(sheets) & questions([test_a, test_b]) == set()


@each_unit
def test_every_task_has_all_its_questions_and_every_link_to_one_reads_back(unit):
    tasks = tasks_of(unit)
    assert all(asked.question for task in tasks for asked in questions_for(task, "", None))
    linked = {
        (link.path[1:], links.read_link(link.fragment))
        for path in (unit.addresses.overview, unit.addresses.sheets, *unit.addresses.plans)
        for link in links_on(path)
        if link.path[1:] in TASK_PAGES
    }
    assert linked == {(path, task) for path in TASK_PAGES for task in tasks}


@each_unit
def test_every_project_button_names_a_figure_of_its_page(unit):
    for path in (unit.addresses.overview, *unit.addresses.plans):
        for link in links_on(path):
            for name in parse_qs(link.query).get("project", []):
                assert f'data-figure="{name}"' in page(link.path[1:]), link


@each_unit
def test_the_teach_page_has_each_row_with_its_five_buttons(unit):
    rows = page("teachers/").partition(f'id="{unit.slug}"')[2].partition("</details>")[0]
    periods = ["Plan", "Project", "Print", "Set", "Mark"] * len(unit.periods)
    tests = ["Print", "Key", "Set", "Mark"] * 2
    assert re.findall(r'>(\w+)<span class="unseen">', rows) == periods + tests
    assert set(links_on(unit.addresses.overview)) <= set(links_on("teachers/")) | {
        urlsplit("/teachers/")
    }


@each_period
def test_a_python_task_starts_from_code_that_runs_and_its_solution_is_right(period, capsys):
    task, state = period.python, random.getstate()
    last_numbers = []
    for code in (task.starter, task.solution):
        random.seed(1)
        exec(code, {})
        last_numbers.append(float(capsys.readouterr().out.split()[-1]))
    random.setstate(state)
    right = pytest.approx(facts.value_of(task.answer), abs=task.within or 1e-12)
    assert last_numbers[0] != right and last_numbers[1] == right


def test_a_plan_gives_the_choices_of_its_exit_ticket():
    words = Markup(page("teachers/plans/probability-4/")).striptags()
    assert "Choices: 1; 1 or 2;" in words


def test_the_claims_that_the_plans_make_about_their_numbers_hold():
    claims = [
        "all_prizes(12) < 0.5 < all_prizes(13)",
        "at_least(1, 3) < 0.5 < at_least(1, 4)",
        "at_least(mias_sixes, mias_rolls) > 0.05",
        "ways([2, 3, 4, 7, 10, 11, 12]) == 18",
        "after_one_roll(7, 3) > 7 and after_one_roll(8, 2) < 8 and after_one_roll(27, 3) < 27",
        "average(5) < average(15) and average(40) < average(best_stop()) < average('squirrel')",
        "spinner.count(0) * 2 == spinner|length",
        "(box, weighted, six_if_weighted) == (120, 12, 0.5)",
    ]
    assert [claim for claim in claims if not facts.value_of(claim)] == []


@each_unit
def test_the_tasks_stay_as_released_so_that_hand_ins_still_match(unit):
    assert " ".join(task.id[:4] for task in tasks_of(unit)) == RELEASED_IDS[unit.slug]

"""Cells, quizzes and the summary in the built site."""

import json
import re
import sys

import pytest
from playwright.sync_api import expect

from rollbank_site.host.authoring import course, imports
from rollbank_site.host.builder import wheel
from tests.browser.accessibility import violations
from tests.browser.harness import START_MS, code_of

LESSONS = course.lessons()
WITH_CODE = "lessons/one-die-many-rolls/"


def start(cell, source):
    cell.get_by_label("Python code").fill(source)
    cell.get_by_label("Python code").press("Shift+Enter")


def finish(page):
    expect(page.locator("[data-queued]")).to_have_count(0, timeout=START_MS)


def run(cell, source):
    start(cell, source)
    finish(cell.page)
    return cell.locator(".output")


@pytest.fixture
def cell(tab):
    return tab.open(WITH_CODE).locator(".cell").first


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.slug)
def test_every_cell_runs_and_the_prediction_and_quiz_answer(tab, lesson):
    page = tab.open(lesson.path)
    expect(page.locator(".slot.asleep, .fault")).to_have_count(0)
    editable = sum(each.look == "editable" for each in lesson.cells)
    if editable:
        tab.button("Run all").first.click()
        finish(page)
        expected = [f"In [{editable + n + 1}]:" for n in range(editable)]
        expect(page.locator(".prompt")).to_have_text(expected)
        expect(page.locator(".fault")).to_have_count(0)

    prediction = page.get_by_role("group", name="Prediction", exact=True).first
    if prediction.locator(".ask-options").count():
        prediction.locator(".ask-options button").first.click()
    else:
        prediction.get_by_role("slider").press("ArrowRight")
    tab.press("Lock it in", prediction)
    page.get_by_role("button", name="Show the answer", disabled=False).first.click()
    expect(page.locator(".predict-pair").first).to_contain_text("You said")

    quiz = page.get_by_role("group", name="Quiz").last
    if quiz.get_by_role("textbox").count():
        quiz.get_by_role("textbox").fill("987,654")
        tab.press("Check", quiz)
    else:
        quiz.locator(".ask-options button").first.click()
    expect(quiz.get_by_role("status").first).to_contain_text(re.compile("Right!|Not quite"))


def test_a_cell_can_be_edited_run_and_reset(tab):
    page = tab.open(WITH_CODE)
    cell = page.locator(".cell").first
    field = code_of(cell)
    original = field.input_value()
    expect(run(cell, "x = 6\nprint('<b>')\nx * 7")).to_have_text("<b>42")
    expect(cell.locator(".editor .mi").first).to_have_text("6")
    expect(run(cell, "print(x)\nprint(y)")).to_contain_text("Line 2 print(y)")
    assert violations(page) == []
    tab.button("Reset", cell).click()
    finish(page)
    expect(field).to_have_value(original)
    expect(cell.locator(".fault")).to_have_count(0)
    tab.button("Undo reset", cell).click()
    expect(field).to_have_value("print(x)\nprint(y)")


def test_a_saved_edit_waits_for_run_and_no_code_comes_from_a_link(tab):
    cell = tab.open(WITH_CODE).locator(".cell").first
    cell.get_by_label("Python code").fill("while True: pass")
    tab.open("")
    page = tab.open(f"{WITH_CODE}?code=print(1)&source=print(1)#code=print(1)")
    expect(code_of(cell)).to_have_value("while True: pass")
    expect(cell.locator(".prompt")).to_have_text("In [ ]:")
    expect(cell.locator(".output")).to_be_hidden()
    tab.button("Run", page.locator(".cell").last).click()
    finish(page)
    expect(page.locator(".fault")).to_have_count(0)


def test_cells_import_the_libraries_and_show_tables_dice_and_charts(tab, cell):
    ours = "from rollbank_lessons import show_dice, table"
    expect(run(cell, f"{ours}\nshow_dice('12345')").get_by_role("img")).to_have_count(5)
    expect(run(cell, "table({1: 2, 3: 4}, ['A', 'B'])").get_by_role("row")).to_have_count(3)
    chart = "from bokeh.plotting import figure\nplot = figure()\nplot.vbar(x=[1], top=[2])\nplot"
    expect(run(cell, chart).locator("canvas").first).to_be_visible()
    libraries = "import collections, fractions, itertools, math, random, statistics, numpy.random"
    rolls = "numpy.random.default_rng().integers(6, 7, 5).tolist()"
    source = f"{libraries}, email.mime.text\nstatistics.mean({rolls})"
    expect(run(cell, source)).to_have_text("6")

    run(cell, "import panel as pn\nslider = pn.widgets.IntSlider(start=0, end=5)\nslider")
    cell.get_by_role("slider").press("ArrowRight")
    expect(run(tab.page.locator(".cell").last, "slider.value")).to_have_text("1")


def test_the_parts_of_numpy_that_wait_arrive_when_they_are_used(cell):
    expect(run(cell, "import numpy as np\nhelp(np.where)")).to_contain_text("elements chosen from")
    star = "names = {}\nexec('from numpy import *', names)\nint(names['arange'](4).sum())"
    expect(run(cell, star)).to_have_text("6")
    expect(run(cell, "np.linalg.solve([[2, 0], [0, 4]], [2, 8]).tolist()")).to_have_text(
        "[1.0, 2.0]"
    )
    expect(run(cell, "round(np.polyfit([0, 1, 2], [1, 4, 7], 1)[0])")).to_have_text("3")
    expect(run(cell, "np.testing.assert_allclose(1, 1) is None")).to_have_text("True")


def test_a_cell_can_define_a_component_and_is_told_of_one_that_cannot_run(cell):
    component = (
        "import param, panel.custom\n"
        "class Greeting(panel.custom.JSComponent):\n"
        "    who = param.String()\n"
        "    _esm = 'export function render({ model, el }) { el.append(`Hi ${model.who}`) }'\n"
        "Greeting(who='{}')"
    )
    for name in ("Ann", "Bo"):
        expect(run(cell, component.replace("{}", name)).get_by_text(f"Hi {name}")).to_be_visible()
    refused = run(cell, "import panel as pn\nprint('before')\npn.FlexBox('a')")
    expect(refused).to_contain_text("before")
    expect(refused).to_contain_text("needs the package nh3, which can't run on this site")
    expect(
        run(cell, refused.locator(".fault-instead").inner_text()).get_by_text("three")
    ).to_be_visible()


PLOT = """from decimal import Decimal
from fractions import Fraction
from bokeh.plotting import figure
kept = 42
def plot(value):
    chart = figure(height=150)
    chart.line([1, 2], [1, value])
    return chart
"""
UNDRAWN = "could not be drawn"


def test_a_plot_takes_exact_numbers_and_names_a_value_that_it_cannot_take(cell):
    for value in ("Fraction(1, 3)", "Decimal('0.5')"):
        expect(run(cell, f"{PLOT}plot({value})").locator("canvas").first).to_be_visible()
        refused = run(cell, "print('before')\nplot(2j)")
        for words in ("before", UNDRAWN, "complex"):
            expect(refused).to_contain_text(words)
        expect(refused.locator("canvas")).to_have_count(0)
    expect(run(cell, "kept")).to_have_text("42")


def test_a_widget_that_leads_to_a_plot_that_cannot_be_drawn_loses_no_variable(cell):
    source = (
        "import panel as pn\n"
        "box = pn.widgets.Checkbox(label='Spoil')\n"
        "pn.Column(box, pn.bind(lambda spoil: plot(2j if spoil else 2), box))"
    )
    output = run(cell, PLOT + source)
    output.get_by_role("checkbox").click()
    expect(output).to_contain_text(UNDRAWN)
    expect(run(cell, "kept")).to_have_text("42")


def test_a_component_whose_script_fails_does_not_stop_the_page_after_back(tab, cell):
    broken = (
        "import panel.custom\n"
        "kept = 42\n"
        "class Broken(panel.custom.JSComponent):\n"
        "    _esm = 'export function render() { nope() }'\n"
        "Broken()"
    )
    run(cell, broken)
    tab.page.get_by_role("link", name="Play", exact=True).first.click()
    expect(tab.page.locator(".cell")).to_have_count(0)
    tab.page.go_back()
    expect(cell).to_contain_text("nope is not defined")
    expect(tab.page.locator(".slot.asleep, .arriving")).to_have_count(0)
    expect(run(cell, "kept")).to_have_text("42")
    assert set(tab.complaints) == {"nope is not defined"}  # The learner's own script.
    tab.complaints.clear()


def test_the_build_knows_which_standard_modules_the_browser_has(cell):
    public = sorted(name for name in sys.stdlib_module_names if not name.startswith("_"))
    allowed = [name for name in public if imports.in_browser(name)]
    source = f"from importlib.util import find_spec\n[n for n in {allowed} if not find_spec(n)]"
    expect(run(cell, source)).to_have_text("[]")


def test_a_reveal_leads_back_to_a_prediction_that_was_skipped(tab):
    page = tab.open("lessons/playing-toss-up/")
    tab.button("Go up and predict").click()
    prediction = page.get_by_role("group", name="Prediction", exact=True)
    expect(prediction).to_be_in_viewport()
    tab.press("Lock it in")
    expect(prediction).to_contain_text("Slide to your guess first")
    tab.press("Lock it in")
    expect(prediction).to_contain_text("You said 0 greens")


def test_the_summary_has_the_work_of_a_lesson_and_none_of_its_starter_code(tab):
    page = tab.open(WITH_CODE)
    tab.button("Run all").first.click()
    finish(page)
    run(page.locator(".cell").last, "faces = 'RRRYYYYGGGGG'\nprint(check(faces))")
    quiz = page.get_by_role("group", name="Quiz")
    for typed in ("1 to 2", "1/2", "2 out of 6"):
        quiz.get_by_role("textbox").fill(typed)
        tab.press("Check", quiz)

    tab.open("summary/")
    page.get_by_label("Your name").fill("Ann")
    expect(page.get_by_role("row", name="Design a die")).to_contain_text("Right first time")
    expect(page.get_by_role("row", name="is painted")).to_contain_text("Right on try 2")
    expect(page.get_by_role("row", name="Not answered")).to_have_count(5)
    assert violations(page) == []
    with page.expect_download() as handed:
        tab.press("Download")
    assert "Ann" in handed.value.suggested_filename
    assert "print(check(faces))" in handed.value.path().read_text(encoding="utf-8")
    page.emulate_media(media="print")
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) == 1


def test_a_lesson_offers_its_notebook_and_the_wheel(tab):
    page = tab.open(WITH_CODE)
    with page.expect_download() as notebook:
        page.get_by_role("link", name="download this notebook").click()
    assert json.loads(notebook.value.path().read_bytes())["nbformat"] == 4
    with page.expect_download() as package:
        page.get_by_role("link", name="the package it needs").click()
    assert package.value.suggested_filename == wheel.name()
    assert package.value.path().read_bytes() == wheel.wheel()

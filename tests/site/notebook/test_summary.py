"""What the learner's record holds after work in a lesson, and how the summary prints it."""

import json
import re
from datetime import date

import pytest

from rollbank_lessons import Predict, Quiz
from rollbank_lessons.kit import Store, Visit
from rollbank_lessons.learning import progress, version_1
from rollbank_site.course.contents import Shelf
from rollbank_site.course.summary import Summary
from rollbank_site.host.authoring.pages import LessonPage
from rollbank_site.host.builder.prerender import load_site
from rollbank_site.notebook.cell import EDITING
from rollbank_site.notebook.lesson import Lesson
from tests.site.notebook.helpers import TOP, cell, figures_of, page_of, sample, words

PAGES = {
    page.lesson.slug: page for page in load_site().pages.values() if isinstance(page, LessonPage)
}
RELEASED = TOP / "tests/released"
TWO_GREENS = (RELEASED / "docs/two-greens.md").read_text(encoding="utf-8")
STORED = {
    name.removeprefix("rollbank:"): text
    for name, text in json.loads((RELEASED / "samples/local-storage.json").read_bytes()).items()
    if "progress/" in name
}
SET_UP = """from rollbank_lessons import Exercise
check = Exercise("double", "Double it.", judge=lambda f: None if f(4) == 8 else "Try 4.")"""
STARTER = "def double(n):\n    return n\n\ncheck(double)"


def made(figure, store, lessons=(), **visiting):
    with Visit(store=store, **visiting).active():
        return figure(lessons)


def printed(store):
    return words(made(Summary, store).html())


def answer(quiz, place, text):
    quiz.answer({"question": quiz.ids[place], "answer": text})


def run(figure, source):
    figure.handle({"do": "run", "arg": {"source": source}})
    return words(figure.html().partition("</form>")[2])


@pytest.fixture
def store(monkeypatch):
    monkeypatch.setenv(EDITING, "1")
    return Store()


@pytest.fixture
def cells(tmp_path, store):
    """A cell to play in, and a cell with an exercise."""
    text = cell(SET_UP, "remove-cell") + cell("factor = 1") + cell(STARTER)
    return list(figures_of(page_of(tmp_path, text), store).values())[:2]


def exercise(store):
    return progress.load(store, "two-greens").entries["double"]


def test_starter_code_is_nobodys_try(cells, store):
    run(cells[1], STARTER)
    run(cells[1], f"# My first look\n{STARTER}\n\n")
    run(cells[0], "factor = 3")
    run(cells[1], STARTER)
    assert store.texts == {}
    run(cells[1], STARTER.replace("return n", "return n + n"))
    run(cells[1], STARTER)
    assert "✓ Right first time." in printed(store)


@pytest.mark.parametrize(
    "call",
    ["print(check(double))", "check(double)\nx = 1", "check(double)\n1 / 0", "check(double)"],
)
def test_a_check_counts_and_shows_once_wherever_it_stands(cells, store, call):
    assert run(cells[1], f"double = lambda n: 2 * n\n{call}").count("That's it!") == 1
    assert exercise(store).solved


def test_the_summary_has_the_first_try_and_the_latest_right_code_whole(cells, store):
    first = (
        "LIMIT = 3\n" + "# A long note.\n" * 50 + STARTER.replace("return n", "return n * LIMIT")
    )
    latest = STARTER.replace("return n", "return n * factor")
    run(cells[0], "factor = 2")
    for source in (first, STARTER.replace("return n", "return 8"), latest, first):
        run(cells[1], source)
    saved = exercise(store)
    assert (saved.first.code, saved.latest.code) == (first, f"factor = 2\n\n{latest}")
    assert "✓ Right on try 2." in printed(store)
    assert re.search(r"first try \(wrong\)LIMIT = 3.*right codefactor = 2 def", printed(store))


def test_an_unchanged_check_of_work_from_another_cell_is_a_try(tmp_path, store):
    text = cell(SET_UP, "remove-cell") + cell("def double(n): return n") + cell("check(double)")
    work, check, *_ = figures_of(page_of(tmp_path, text), store).values()
    run(work, "def double(n): return 2 * n")
    run(check, "check(double)")
    assert exercise(store).latest.code == "def double(n): return 2 * n\n\ncheck(double)"


def test_the_summary_follows_the_lessons_order_and_tells_of_a_fresh_start(tmp_path, store):
    guess, code, _, quiz, *_ = figures_of(page_of(tmp_path, TWO_GREENS), store).values()
    answer(quiz, 2, "24")
    run(code, "check(0.1)")  # This is rounded too far, and so is no try.
    guess.lock({"slid": "40"})
    quiz.start_again()
    answer(quiz, 2, "6^4")
    assert printed(store).endswith(
        "Questions right first time: 0 of 3. Right so far: 1 of 3. Times I started again: 1. "
        "The lesson askedI saidHow it went "
        "Prediction How often are both dice green? Cleared when I started again. First I said: 40% "
        "Code to change Work out the chance of three greens. Not answered. "
        "Question You have just rolled [green, green, green]. What comes next? Not answered. "
        "Question What is the chance of two greens? Not answered. "
        "Question How many ways can four dice land? 6^4 "
        "✓ Right on try 1 after I started again. First I said: 24 (wrong)"
    )


def test_the_summary_opens_on_every_lesson_and_its_file_bears_the_name(monkeypatch):
    lessons = [page.lesson for page in PAGES.values()]
    summary = made(Summary, Store(STORED), lessons)
    assert list(summary.shown) == ["playing-toss-up", "the-chance-of-a-bust"]
    one = made(Summary, Store(STORED), lessons, query={"lesson": "playing-toss-up"})
    assert list(one.shown) == ["playing-toss-up"]
    summary.pupil = "Ann <Lee>"
    files = []
    monkeypatch.setattr(summary, "download", lambda name, text, _: files.append((name, text)))
    summary.save()
    ((name, html),) = files
    assert f"Ann-Lee-{date.today()}" in name
    assert "Ann &lt;Lee&gt;" in html
    assert "How many greens will you get most often? 3 greens The answer: 5 greens" in words(html)


@pytest.mark.parametrize("name", STORED)
def test_version_1_of_our_lessons_keeps_every_answer(name):
    old, slug, store = json.loads(STORED[name])["data"], name.split("/")[1], Store(STORED)

    def facts():
        entries = [each for each in progress.load(store, slug).entries.values() if each.latest]
        assert not any(entry.retired for entry in entries)
        return sorted((entry.kind, entry.tries, entry.solved) for entry in entries)

    expected = sorted((a["kind"], a["tries"], bool(a["right"])) for a in old["answers"].values())
    assert facts() == expected
    figures = figures_of(PAGES[slug], store).values()
    assert facts() == expected
    assert next(each for each in figures if isinstance(each, Predict)).revealed


def test_version_1_finds_its_questions_after_the_lesson_is_rewritten(tmp_path):
    source = """from rollbank_lessons import Option, Question, Quiz
wrong = [Option("green-among-reds", "B", "No.")]
bust = Question("Bust?", Option("red-no-green", "A"), wrong, id="which-bust")
Quiz("quiz", Question("New?", 1), bust)"""
    store = Store(STORED)
    quiz, *_ = figures_of(
        page_of(tmp_path, cell(source, "hide-input"), "07-playing-toss-up.md"), store
    ).values()
    assert quiz.unsolved == [0]
    assert "Bust? A ✓ Right on try 2. First I said: B (wrong)" in printed(store)
    assert "No longer in this lesson Hare is the first" in printed(store)


@pytest.mark.parametrize("slug", PAGES)
def test_every_question_and_option_has_an_id_and_those_of_version_1_are_still_there(slug):
    figures = figures_of(PAGES[slug]).values()
    ids = {each.key: each.options for each in figures if isinstance(each, Predict)}
    for quiz in (each for each in figures if isinstance(each, Quiz)):
        for id, question in zip(quiz.ids, quiz.questions, strict=True):
            ids[id] = question.choices or question.wrong
    named = [*ids, *(option.id for options in ids.values() for option in options)]
    assert [id for id in named if not re.fullmatch(r"[a-z][a-z\d/-]+", id)] == []
    for key, asked in version_1.course().get(slug, {}).items():
        if asked["kind"] != "exercise":
            today = {option.id for option in ids[asked.get("id", key)]}
            assert set(asked.get("options", {}).values()) <= today


@pytest.mark.parametrize("version", [1, 2])
def test_a_teachers_lesson_opens_its_record_of_each_version(tmp_path, version):
    store = Store({"progress/two-greens": sample(f"progress-{version}")})
    assert "1 of 3 right" in made(Shelf, store, [Lesson("two-greens", 1, "Two", added=True)]).html()
    assert "25% ✓ Right on try 2. First I said: 1/2" in printed(store)
    _, _, reveal, quiz, *_ = figures_of(page_of(tmp_path, TWO_GREENS), store).values()
    assert "You said 40% The answer 25%" in words(reveal.html())
    assert quiz.unsolved == [0, 2]
    answer(quiz, 0, "Green is as likely as ever")
    answer(quiz, 2, "1,296")
    record = progress.load(store, "two-greens")
    assert (record.finished, len(record.entries)) == (True, 5)


@pytest.mark.parametrize(
    "text",
    [
        "{",
        '{"version": 3, "data": {}}',
        '{"version": 1, "data": {"questions": "3", "answers": {}}}',
        '{"version": 1, "data": {"questions": 1000000000, "answers": {}}}',
        sample("progress-1").replace('"tries": 2', '"tries": "2"'),
        sample("progress-1").replace('"exercise"', '"essay"'),
    ],
)
def test_a_record_that_cant_be_read_is_set_aside(text):
    told = []
    store = Store({"progress/one": text}, notify=told.append)
    assert "Nothing to show yet" in printed(store)
    assert list(store.texts.values()) == [text] and "progress/one" not in store.texts
    assert len(told) == 1


def test_the_summary_starts_with_the_working_learners_name():
    summary = made(Summary, Store(role="learner", learner="Zoë"))
    assert 'value="Zoë"' in summary.html()

"""Questions, quizzes, predictions and exercises."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markupsafe import Markup

from rollbank_lessons import Exercise, Predict, Question, Quiz
from rollbank_lessons.kit import Store, Visit, die
from rollbank_lessons.learning import progress
from rollbank_lessons.learning.wording import plain, rich

SIXTH = Fraction(1, 6)
RIGHT, WRONG, ASK_AGAIN = True, False, None


@pytest.mark.parametrize(
    ("truth", "mark", "answers"),
    [
        (SIXTH, RIGHT, "1/6|2 / 12|0.17|0,17|.167|17%|16,7 %|16.6%|1 in 6|1 out of 6|⅙|about 17%"),
        (SIXTH, WRONG, "1/5|17/100|0.18|0.171|15%|6|0|1|100%|-1/6"),
        (SIXTH, ASK_AGAIN, "0.2|0.16|17||a sixth|1/0|1/2/3|1e999|1,2,3|nan|" + "1" * 99),
        (1200, RIGHT, "1200|1,200|1 200|1.200|1'200|1200.0|1,200 points|１２００|1\u202f200"),
        (1200, WRONG, "1201|12,00|1.2|1199.6|120"),
        (1.2, RIGHT, "1.2|1,2|1,200|6/5|1 1/5|1⅕"),
        (13.2437, RIGHT, "13.24|13,2|13"),
        (13.2437, WRONG, "13.4|12"),
        (Fraction(1, 2), RIGHT, "0.5|,5|50%|½|3/6"),
        (Fraction(999, 1000), WRONG, "1|100%|1.0"),
        (Fraction(65, 1296), RIGHT, "65/1,296|5%|0.050|1 in 20"),
        (0, RIGHT, "0|0%|0/6|0,0"),
        (-2.5, RIGHT, "-2.5|−2,5"),
    ],
)
def test_typed_answers(truth, mark, answers):
    question = Question("?", truth)
    marks = {answer: question.mark(answer).right for answer in answers.split("|")}
    assert marks == dict.fromkeys(marks, mark)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text("0123456789.,/% -in½", max_size=12))
def test_nothing_typed_can_break_the_marking(text):
    mark = Question("?", SIXTH, why="Yes.").mark(text)
    assert mark.feedback


def test_a_known_mistake_is_named_however_it_is_written():
    question = Question("?", SIXTH, {Fraction(1, 3): "Not equal chances."}, hint="Count sides.")
    assert {question.mark(each).feedback for each in ("1/3", "33%", "0,33")} == {
        "Not equal chances."
    }
    assert question.mark("0.09").feedback == "Count sides."


@pytest.mark.parametrize(
    "fields",
    [
        {"right": "a"},
        {"right": "a", "wrong": {"b": ""}},
        {"right": "a", "wrong": {1: "No."}},
        {"right": 1, "wrong": {1.0: "No."}},
        {"right": "a", "wrong": {"b": "No."}, "order": ["a"]},
    ],
)
def test_a_badly_made_question_is_refused(fields):
    with pytest.raises(ValueError):
        Question("?", **fields)


def test_wording_is_escaped_and_has_a_plain_form():
    text = "<i> **Roll** [[3G]], see [it](/glossary/#bust) or `2**3`"
    html = rich(text, "../")
    assert html.startswith("&lt;i&gt; <b>Roll</b>")
    assert '<a href="../glossary/#bust">it</a> or <code>2**3</code>' in html
    assert plain(text) == "<i> Roll 3 green, see it or 2**3"
    assert plain(Markup("Keep {}").format(die(5))) == "Keep 5"


def visiting(store):
    return Visit("lessons/a/", store=store).active()


def quiz_in(store, wording="How many?"):
    with visiting(store):
        pick = Question("Which?", "Red", {"Green": "Count again."}, order=["Green", "Red"])
        return Quiz("quiz", pick, Question(wording, 1200))


def test_a_quiz_is_remembered_with_its_first_answers():
    store = Store()
    quiz = quiz_in(store)
    quiz.choose("0 0")
    assert "Count again." in quiz.html()
    quiz.choose("0 1")
    quiz.choose("0 0")
    quiz.check({"place": "1", "answer": "<b>lots"})
    assert "<b>lots" not in quiz.html()
    (saved,) = progress.load(store, "a").answers.values()
    assert (saved.first, saved.answer, saved.tries) == ("Green", "Red", 2)

    later = quiz_in(store)
    assert later.place == 1
    later.check({"place": "1", "answer": "1,200"})
    assert "That is all 2 right" in later.html()
    assert progress.load(store, "a").finished
    assert quiz_in(store, "How many now?").unsolved == [1]


def test_a_quiz_follows_another_tab():
    here, there = Store(), Store()
    quiz = quiz_in(here)
    quiz_in(there).choose("0 1")
    here.changed("progress/a", there.texts["progress/a"])
    assert quiz.unsolved == [1]


def test_a_prediction_is_locked_before_the_answer_is_even_worked_out():
    store, asked = Store(), []

    def predict():
        with visiting(store):
            return Predict(
                "p", "How often?", lambda: asked.append(1) or SIXTH, unit="%", later=True
            )

    guess = predict()
    reveal = guess.reveal()
    reveal.show_answer()
    guess.handle({"set": "slid", "arg": "33"})
    guess.lock()
    assert "16.7%" not in guess.html() + reveal.html()
    assert asked == []
    reveal.show_answer()
    shown = Markup(reveal.html()).striptags()
    assert "You said 33% The answer 16.7%" in shown
    assert "lower than you thought" in shown

    again = predict()
    again.wake([{"set": "slid", "arg": "17"}, {"do": "lock", "arg": ""}])
    assert (again.guess, again.revealed) == ("33%", True)


def test_a_choice_cant_be_locked_until_it_is_made():
    guess = Predict("p", "Who wins?", "Hare", options=["Tortoise", "Hare"])
    guess.lock()
    assert not guess.locked
    guess.picked = 1
    guess.lock()
    guess.picked = 0
    guess.show_answer()
    assert "You called it!" in guess.html()


def test_an_exercise_says_what_is_still_wrong():
    check = Exercise("e", "Find it.", SIXTH, {Fraction(1, 3): "Count the sides."}, hint="Look.")
    assert check(1 / 6)
    told = [check(each).feedback for each in (1 / 3, 10**400, ..., "1/6")]
    assert told[0] == "Count the sides."
    assert told[1].startswith("Your code gives 10,000")
    assert told[2:] == [
        "There is no answer here yet. Look.",
        "The answer should be a number. Look.",
    ]
    judged = Exercise("e", "Write it.", judge=lambda double: None if double(2) == 4 else "Try 2.")
    assert judged(lambda n: n * 2)
    assert "Try 2." in judged(abs)._repr_html_()


def test_a_function_is_handed_in_as_its_code():
    def double(n):
        return 2 * n

    store = Store()
    with visiting(store):
        Exercise("e", "Double it.", judge=lambda _: None)(double).remember()
    assert "return 2 * n" in "".join(store.texts.values())


def test_a_prediction_of_one_is_singular_and_is_remembered():
    with Visit().active():
        first = Predict("greens", "How many?", 5, unit="greens")
        first.slid = 1
        first.lock()
        again = Predict("greens", "How many?", 5, unit="greens")
    assert (again.locked, again.guess) == (True, "1 green")


def test_clearing_a_lesson_unlocks_its_predictions_and_leaves_other_records():
    guess = Predict("greens", "How many?", 5, later=True)
    reveal = guess.reveal()
    quiz = Quiz("quiz", Question("Two and two?", right=4))
    guess.slid = 7
    guess.lock()
    guess.show_answer()
    quiz.check({"place": "0", "answer": "4"})
    quiz.visit.store.put("progress/another", "{}")
    quiz.keep_answers()
    assert guess.revealed and not quiz.unsolved
    quiz.start_again()
    assert (guess.locked, guess.slid, quiz.unsolved) == (False, 0, [0])
    assert "The answer" not in reveal.html()
    assert list(quiz.visit.store.texts) == ["progress/another"]

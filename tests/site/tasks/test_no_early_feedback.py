"""Before the hand-in, a pupil's page says the same of a near answer as of a far one."""

from fractions import Fraction

import pytest

from rollbank_lessons.learning.question import Question, Table
from rollbank_lessons.skills.tasks import TableToFill
from rollbank_site.classroom.tasks.assignment import Assignment, QuizItem
from rollbank_site.classroom.tasks.checking import objection_to
from tests.site.tasks.classroom import add, marks, quizzes, with_class, words
from tests.site.tasks.test_setting_and_doing import answer, pupil

ONE_NINTH = Assignment("Quiz", (QuizItem("two-dice", "quiz/sum-of-five"),), seed=1)


@pytest.mark.parametrize(
    ("near", "far"),
    [("0.1", "0.7"), ("0.11", "0.71"), ("10%", "70%"), ("11", "71"), ("4/6 = 1/9", "4/6 = 1/7")],
)
def test_a_near_answer_and_a_far_one_get_the_same_reminder(near, far):
    seen = []
    for text in (near, far):
        page = pupil("Ana Lee", task=ONE_NINTH)
        answer(page, text)
        assert "save it again" in words(page) and not page.attempt.locked
        assert page.unanswered == []
        seen.append(words(page))
        answer(page, text)
        assert page.attempt.locked == (0,)
    assert seen[0] == seen[1]


@pytest.mark.parametrize("text", ["1/9", "1 in 9", "0.111", "11.1%", "0.777"])
def test_a_fraction_or_three_digits_are_saved_at_once(text):
    page = pupil("Ana Lee", task=ONE_NINTH)
    answer(page, text)
    assert page.attempt.locked == (0,)


@pytest.mark.parametrize("text", ["27%", "0.27", "0.3", "73%"])
def test_nobody_is_asked_about_rounding_where_short_decimals_go_in_and_come_out(text):
    no_prize = Question("The chance of a prize is 73%. And of no prize?", Fraction(27, 100))
    assert objection_to(no_prize, text) is None
    two_prizes = Question("The chance of a prize is 73%. And of two?", Fraction(73, 100) ** 2)
    assert objection_to(two_prizes, text).can_be_saved


def test_an_answer_rounded_too_far_earns_nothing_and_the_feedback_says_why():
    page = pupil("Ana Lee", task=ONE_NINTH)
    answer(page, "0.1")
    answer(page, "0.1")
    page.hand_in()
    assert "Right answers: 0 of 1" in words(page) and "one more digit" in words(page)
    results = with_class(task=ONE_NINTH, lessons=quizzes())
    add(results, page.code)
    assert marks(results) == {"Ana Lee": 0}


def test_boxes_give_nothing_away_and_one_that_cannot_be_read_comes_first():
    boxes = [Question("A", Fraction(3, 8)), Question("B", Fraction(5, 8))]
    question = Question("Fill it in.", TableToFill(Table("", ["A", "B"], [boxes])))
    assert objection_to(question, "0.4|5/8") == objection_to(question, "0.9|5/8")
    assert objection_to(question, "0.4|5/8").can_be_saved
    assert not objection_to(question, "0.4|no idea").can_be_saved
    assert not objection_to(question, "0.4|").can_be_saved

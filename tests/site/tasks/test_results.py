"""Collecting and marking, with each awkward case that a class produces."""

import csv
import io
from dataclasses import replace

import pytest

from rollbank_lessons.kit import Store
from rollbank_site.classroom.results import wording
from rollbank_site.classroom.results.figure import VIEWS
from rollbank_site.classroom.tasks.assignment import Assignment, OwnItem, SkillItem
from rollbank_site.classroom.tasks.hand_in import HandIn, as_code
from rollbank_site.classroom.tasks.links import link_to_do
from rollbank_site.classroom.tasks.questions import questions_for
from rollbank_site.records import formats
from tests.site.tasks.classroom import (
    BECAUSE,
    HOMEWORK,
    MONDAY,
    REGISTER,
    add,
    code_of,
    marks,
    notes,
    responses,
    results_page,
    upload,
    with_class,
    words,
)

NEXT_WEEK = replace(HOMEWORK, title="Next week", seed=12)


def fallacy_of(name):
    wrong = questions_for(HOMEWORK, name, None)[2].question.wrong
    return next(option.id for option in wrong if option.mistake == "gamblers-fallacy")


def test_a_response_sheet_is_previewed_and_then_marked_beside_the_class_list():
    page = with_class()
    sheet = responses(("Ben Okafor", code_of("Ben Okafor", {1: "99"})), ("", code_of("lee, ana")))
    page.paste({"text": sheet})
    assert "New hand-ins: 2" in words(page) and marks(page) == {}
    page.add()
    assert marks(page) == {"Ana Lee": 4, "Ben Okafor": 3}
    assert "2 of 5 handed in" in words(page)
    assert "Missing: Lucía García; Sam Roy; Sam Wu" in words(page)


def test_adding_the_same_sheet_again_counts_nobody_twice_and_keeps_the_scores():
    page, sheet = with_class(), responses(("Ana Lee", code_of("Ana Lee")), ("Sam Wu", "sorry"))
    add(page, sheet)
    page.score("0 5 2")
    before = page.desk.marks
    assert "Added before, and not counted again: 1" in add(page, sheet)
    assert page.desk.marks == before and marks(page) == {"Ana Lee": 6}


def test_of_two_hand_ins_the_first_counts_and_the_teacher_can_switch():
    page = with_class()
    first, second = code_of("Ana Lee", {1: "99"}), code_of("Ana Lee", time=MONDAY + 60)
    add(page, responses(("Ana Lee", second), ("Ana Lee", first)))
    assert marks(page) == {"Ana Lee": 3}
    assert "Handed in 2 times. Number 1 counts." in notes(page, "Ana Lee")
    page.look_at("Ana Lee")
    assert "Count hand-in 2" in words(page)
    page.count(0)
    assert marks(results_page(page.visit.store)) == {"Ana Lee": 4}
    page.count(1)
    assert marks(page) == {"Ana Lee": 3}


@pytest.mark.parametrize("typed", ["Lucia", "Lucía G", "Lucia Garica", "Lucía María García"])
def test_a_match_is_suggested_and_remembered(typed):
    page = with_class()
    add(page, code_of(typed))
    assert marks(page) == {}
    assert [each.suggestion for each in page.book.unmatched] == ["Lucía García"]
    assert '<option value="Lucía García" selected>' in page.html()
    assert notes(page, "Lucía García") == "A hand-in is waiting to be matched."
    page.match({"0": "Lucía García"})
    assert marks(page) == {"Lucía García": 4}

    later = results_page(page.visit.store, NEXT_WEEK)
    add(later, code_of(typed, task=NEXT_WEEK))
    assert marks(later) == {"Lucía García": 4}


@pytest.mark.parametrize(("typed", "newcomer"), [("Lucia", "Lucía Ruiz"), ("Lulu", "Lulu Chen")])
def test_a_remembered_match_is_asked_about_again_once_a_namesake_joins(typed, newcomer):
    page = with_class()
    add(page, code_of(typed))
    page.match({"0": "Lucía García"})
    page.desk.save_class("8B", [*REGISTER, newcomer], is_new=False)
    assert marks(page) == {"Lucía García": 4}

    later = results_page(page.visit.store, NEXT_WEEK)
    add(later, code_of(typed, task=NEXT_WEEK))
    assert marks(later) == {} and "Whose are these?" in words(later)
    later.match({"0": newcomer})
    assert marks(later) == {newcomer: 4}


def test_a_pupil_whose_hand_in_waits_to_be_matched_is_not_called_missing():
    page = with_class()
    add(page, responses(("Lucia", code_of("Lucia")), ("Ana Lee", code_of("Ana Lee"))))
    assert "1 of 5 handed in" in words(page) and "Missing: Ben Okafor;" in words(page)


def test_a_name_that_fits_two_pupils_is_neither_guessed_nor_remembered():
    page = with_class()
    add(page, code_of("Sam"))
    assert [each.suggestion for each in page.book.unmatched] == [""]
    page.match({"0": "Sam Wu"})
    add(page, code_of("Sam", {1: "99"}, time=MONDAY + 1))
    assert marks(page) == {"Sam Wu": 4} and len(page.book.unmatched) == 1


def test_the_form_tells_two_pupils_called_sam_apart():
    page = with_class()
    sheet = responses(
        ("Sam Roy", code_of("Sam")), ("sam.wu7@school.example", code_of("Sam", {1: "9"}))
    )
    add(page, sheet)
    assert marks(page) == {"Sam Roy": 4, "Sam Wu": 3}
    assert "Duplicate" not in words(page)


def test_two_pupils_with_one_name_are_asked_about():
    page = with_class(["Sam Roy", "Sam Roy", "Ana Lee"])
    add(page, responses(("Sam Roy", code_of("Sam Roy"))))
    assert marks(page) == {}
    page.match({"0": "Sam Roy (2)"})
    assert marks(page) == {"Sam Roy (2)": 4} and "Duplicate" not in words(page)


def test_a_wrong_match_can_be_moved_and_a_stranger_left_out():
    page = with_class()
    assert "like nobody's in 8B: 2" in add(page, code_of("Dragon") + "\n" + code_of("Zed Zed"))
    page.match({"0": "Sam Wu", "1": page.nobody})
    page.match({"0": "Ben Okafor"})
    assert marks(page) == {"Ben Okafor": 4} and "Left out: Zed Zed" in words(page)
    assert page.desk.class_list.aliases == {"dragon": "Ben Okafor"}
    page.put_back()
    assert len(page.book.unmatched) == 1


@pytest.mark.parametrize(
    "senders", [["Ben Okafor", "Ana Lee"], ["Ana Lee", "Ben O"], ["Ben Okafor"]]
)
def test_a_friends_code_is_flagged_and_counts_only_for_its_maker(senders):
    page = with_class()
    add(page, responses(*((sender, code_of("Ana Lee")) for sender in senders)))
    assert marks(page) == {"Ana Lee": 4}
    assert notes(page, "Ben Okafor") == "Duplicate: sent Ana Lee's code."
    assert "Duplicate: Ben Okafor sent this code." in notes(page, "Ana Lee")


def test_a_friend_with_a_similar_name_does_not_get_the_mark():
    page = with_class(["Ana Lee", "Anabel Lee"])
    add(page, responses(("Anabel Lee", code_of("Ana Lee"))))
    assert marks(page) == {"Ana Lee": 4} and "Duplicate" in notes(page, "Anabel Lee")


def test_a_friends_file_is_flagged_too():
    page, data = with_class(), f"Roll or Bank hand-in\n\n{code_of('Ana Lee')}".encode()
    ours = "roll-or-bank-hand-in-Ana-Lee-2027-01-11-1700-9f3a.txt"
    page.read_files([upload(ours, data), upload(f"Ben Okafor - {ours}", data)])
    assert "This is a duplicate of Ana Lee's code." in words(page)
    page.add()
    assert notes(page, "Ben Okafor") == "Duplicate: sent Ana Lee's code."


def test_a_cut_off_code_and_another_tasks_are_named_and_the_rest_are_marked():
    store = results_page(task=NEXT_WEEK).visit.store
    page = with_class(store=store)
    sheet = responses(
        ("", code_of("Ana Lee")[:60]),
        ("Ben Okafor", code_of("Ben Okafor", task=NEXT_WEEK)),
        ("Sam Roy", code_of("Sam Roy")),
        ("Sam Wu", "I forgot"),
    )
    preview = add(page, sheet)
    assert "Row 2: Ana Lee – The code is cut off or changed." in preview
    assert "Row 3: Ben Okafor – The code is for the task “Next week”" in preview
    assert marks(page) == {"Sam Roy": 4}
    assert notes(page, "Ana Lee") == "The code is cut off or changed."
    assert notes(page, "Ben Okafor") == "The code is for another task."
    assert notes(page, "Sam Wu") == "There is no hand-in code."

    add(page, code_of("Ana Lee"))
    assert marks(page)["Ana Lee"] == 4 and "cut off" not in notes(page, "Ana Lee")


def test_the_task_can_be_corrected_in_the_preview():
    page = with_class(store=results_page(task=NEXT_WEEK).visit.store)
    page.paste({"text": code_of("Ana Lee", task=NEXT_WEEK)})
    page.choose({"task": NEXT_WEEK.id, "class": page.desk.class_key})
    page.add()
    assert page.desk.assignment == NEXT_WEEK and marks(page) == {"Ana Lee": 4}


def test_absent_or_unfinished_work_is_blank_or_partial_and_never_an_automatic_zero():
    page = with_class()
    blanks = dict.fromkeys(range(1, 6), "")
    add(page, code_of("Ana Lee", {2: "", 4: "", 5: ""}) + code_of("Ben Okafor", blanks))
    add(page, code_of("Sam Roy", blanks | {5: "Because."}) + code_of("Sam Wu", blanks | {1: "9"}))
    assert wording.marks_column(page.book) == "\n2\n\n\n0\n"
    assert notes(page, "Ana Lee") == "Unfinished: 2 of 5 answered."
    assert notes(page, "Lucía García") == "Not handed in."
    assert page.book.mean == 1


def test_a_mark_for_work_on_paper_is_typed():
    page = with_class()
    page.type_mark({"pupil": "Sam Wu", "mark": "4,5"})
    for text in ("7", "-1", "lots", "nan"):
        page.type_mark({"pupil": "Sam Wu", "mark": text})
        assert "Not saved. Type from 0 to 6." in words(page)
    assert marks(results_page(page.visit.store)) == {"Sam Wu": 4.5}
    page.view = "Slips"
    assert "Sam Wu Chances: 4.5 of 6" in words(page)
    page.type_mark({"pupil": "Sam Wu", "mark": ""})
    assert marks(page) == {}


def test_the_page_says_that_a_task_is_not_for_exams():
    assert "not for exams" in words(with_class())


def test_skills_and_mistakes_are_counted_with_an_experiment_to_project():
    page = with_class()
    for name in ("Ana Lee", "Sam Wu"):
        add(page, code_of(name, {1: "99", 3: fallacy_of(name)}))
    add(page, code_of("Sam Roy", {1: ""}))
    book = page.book
    assert book.share(book.works, book.topics["Find a probability"]) == (3, 5)
    page.view = "Skills"
    assert "The whole class 60% 33% 100%" in words(page)
    [common] = book.mistakes
    assert (common.mistake.id, common.questions) == ("gamblers-fallacy", [3])
    page.view = "Mistakes"
    assert "2 pupils" in words(page) and "Made by: Ana Lee; Sam Wu" in words(page)
    page.show_experiment("gamblers-fallacy")
    page.demonstration.try_many("gamblers-fallacy")
    assert "of 1,000" in words(page)


def test_explanations_are_scored_on_one_screen_and_reach_the_slips():
    page = with_class()
    add(page, code_of("Ana Lee", {1: "99"}) + code_of("Sam Wu") + code_of("Sam Roy", {5: "Luck."}))
    page.view = "Explanations"
    assert words(page).count(BECAUSE) == words(page).count("wrote the same words") == 2
    for choice in ("0 5 1", "1 5 2", "2 5 2", "2 5 2"):
        page.score(choice)
    assert marks(page) == {"Ana Lee": 4, "Sam Roy": 4, "Sam Wu": 6} and page.book.unscored == 1
    page.view = "Slips"
    slip = words(page).partition("Ana Lee Chances: 4 of 6")[2].partition("Sam Roy Chances")[0]
    right = questions_for(HOMEWORK, "Ana Lee", None)[0].right_answer
    for expected in ("✓ Right: Q2, Q3, Q4", "✗ 99", f"The right answer: {right}", "Score: 1 of 2"):
        assert expected in slip
    assert "Practise next: Find a probability" in slip


@pytest.mark.parametrize("view", VIEWS)
def test_hidden_names_are_in_no_view_and_stay_hidden_after_a_reload(view):
    page = with_class()
    code = code_of("Ana Lee", {3: fallacy_of("Ana Lee")})
    rows = [("Ana Lee", code), ("Ben Okafor", code), ("Zed", code), ("", code_of("Lucia"))]
    add(page, responses(*rows, ("Yan", "none")))
    page.names_hidden = True
    page = results_page(page.visit.store, query=page.visit.query)
    page.view = view
    page.look_at("Ana Lee")
    shown = words(page)
    assert not [name for name in (*REGISTER, "Lucia", "Zed", "Yan") if name in shown]
    assert "Pupil " in shown and wording.marks_column(page.book) == "\n3\n\n\n\n"


def test_pupils_text_stays_text_on_the_page_and_in_a_spreadsheet():
    task = Assignment("<i>T</i>", (OwnItem("<b>Why?</b>"), OwnItem("And?")), seed=1)
    page = results_page(task=task)
    add(page, code_of("=cmd|<img>", {1: "=1+1\n<script>", 2: "1/6"}, task))
    for page.view in VIEWS:
        assert not [tag for tag in ("<img", "<script", "<i>T", "<b>Why") if tag in page.html()]
    _, row = csv.reader(io.StringIO(wording.as_csv(page.book)))
    assert [row[0], *row[-2:]] == ["'=cmd|<img>", "'=1+1\n<script>", "'1/6"]
    assert wording.names_and_marks(page.book) == "'=cmd|<img>\t\r\n"


def test_the_export_has_every_pupil_in_register_order():
    page = with_class()
    add(page, code_of("Sam Wu") + code_of("Ana Lee", {1: "99", 2: ""}))
    rows = list(csv.reader(io.StringIO(wording.as_csv(page.book))))
    assert [row[0] for row in rows[1:]] == REGISTER
    assert rows[2][1:3] + rows[2][4:] == ["2", "6", "0", "", "1", "1", "", BECAUSE]


def test_hand_ins_that_come_before_the_class_list_keep_their_scores():
    page = results_page()
    add(page, code_of("Sam Wu") + code_of("ana lee"))
    page.score("1 5 2")
    assert list(marks(page).items()) == [("ana lee", 6), ("Sam Wu", 4)]
    page = with_class(store=page.visit.store)
    assert marks(page) == {"Ana Lee": 6, "Sam Wu": 4}


def test_a_typed_mark_is_not_lost_when_its_pupil_is_renamed():
    page = with_class()
    page.type_mark({"pupil": "Sam Wu", "mark": "3"})
    page = with_class([*REGISTER[:-1], "Samuel Wu"], store=page.visit.store)
    assert "Sam Wu: You typed a mark of 3." in words(page)


def test_classes_and_tasks_are_kept_apart_backed_up_and_removed():
    page = with_class()
    first = page.desk.class_key
    add(page, code_of("Ana Lee"))
    page.ask("new-class")
    page.draft_class({"title": "9C", "names": ""})
    page.read_class([upload("9c.csv", "Last name;First name\nZoë;Ng\n".encode("utf-16"))])
    assert "Names read: 1" in words(page)
    page.use_names()
    add(page, code_of("Ng Zoe"))
    page.add_task({"link": "https://school.example/" + link_to_do(NEXT_WEEK)})
    assert marks(page) == {}

    texts = dict(page.visit.store.texts)
    assert len(texts) == 6 and all(name.startswith("classroom/") for name in texts)
    for name, text in texts.items():
        formats.check(name, text)
    page = results_page(Store(texts), query={"task": HOMEWORK.id, "class": first})
    assert marks(page) == {"Ana Lee": 4}
    page.ask("remove-class")
    page.remove()
    assert marks(page) == {"Ng Zoë": 4}
    page.ask("remove-task")
    page.remove()
    assert page.desk.assignment == NEXT_WEEK and len(page.visit.store.texts) == 2


def test_a_second_tab_follows_the_first():
    page = with_class()
    other = results_page(Store(page.visit.store.texts))
    add(page, code_of("Ana Lee"))
    for name, text in page.visit.store.texts.items():
        other.visit.store.changed(name, text)
    assert marks(other) == {"Ana Lee": 4}


def test_a_question_that_this_copy_lacks_is_left_out_and_the_rest_are_marked():
    task = Assignment("New", (SkillItem("two-dice"), SkillItem("two-dice", version=99)), seed=1)
    page = with_class(task=task)
    right = str(questions_for(task, "Ana Lee", None)[0].question.right)
    add(page, as_code(HandIn("Ana Lee", task.id, MONDAY, (right, "1/2"))))
    assert marks(page) == {"Ana Lee": 1} and page.book.out_of == 1
    for page.view in VIEWS:
        assert "doesn't have question 2" in words(page)

"""A file or a paste is shown before it is used, can be corrected, and counts nobody twice."""

import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollbank_lessons.kit import Upload
from rollbank_site.classroom.data.layouts import DIRECTIONS
from rollbank_site.classroom.data.pool import Pool
from rollbank_site.classroom.game.board import Board
from rollbank_site.classroom.results.saved import CLASS_LISTS, ClassList
from tests.site.classroom.test_board_and_pool import opened, reloaded, started, upload

SHEET = "Name,Green,Yellow,Red\nAna,5,3,2\nSam,6,2,2\nSam,4,4,2\n"
LESSON_FILE = "Colour,Count\ngreen,5\nred,1"


def pasted(cells, pool=None):
    pool = pool or opened(Pool)
    pool.paste({"cells": cells})
    return pool


def added(cells, pool=None):
    pool = pasted(cells, pool)
    pool.add()
    return pool


def choose(figure, name, value):
    figure.handle({"set": f"preview.{name}", "arg": value})


def names(pool):
    return [sample.name for sample in pool.samples]


def test_nothing_is_added_before_the_teacher_agrees_and_every_row_left_out_is_shown():
    pool = pasted(f"Our dice\n{SHEET}Ben,absent\nCy,1,x,3\nSum,15,9,6")
    assert not pool.samples and not pool.visit.store.texts
    assert [each.row.number for each in pool.preview.left_out] == [1, 6, 7, 8]
    assert all(f"Row {number}: " in pool.html() for number in (1, 6, 7, 8))
    pool.handle({"do": "preview.put_back", "arg": "8"})
    pool.add()
    assert names(reloaded(pool)) == ["Ana", "Sam", "Sam (2)", "Sum"]
    pool.add()
    pool.undo()
    assert not pool.samples


def test_the_same_sheet_again_adds_only_the_latecomer_and_takes_a_correction():
    pool = added(SHEET.replace("Ana,5", "Ana,7") + "Di,5,3,2", added(SHEET))
    assert names(pool) == ["Ana", "Sam", "Sam (2)", "Di"]
    assert pool.samples[0].counts == (7, 3, 2)
    assert pool.said == "New samples: 1. Replaced: 1. Not added: 2."
    pasted("Name,Green,Yellow,Red\nAna,1,1,1", pool).preview.decide({"0": "add"})
    pool.add()
    assert pool.samples[-1] == ("Ana (2)", (1, 1, 1)) and pool.samples[0].counts == (7, 3, 2)


def test_rows_without_names_are_not_counted_twice_either():
    pool = added("5 3 2\n5 3 2\n5 3 2\n1 1 1", added("5 3 2\n5 3 2"))
    assert [sample.counts for sample in pool.samples] == [(5, 3, 2)] * 3 + [(1, 1, 1)]


@pytest.mark.parametrize(
    ("first", "second", "samples"),
    [
        ("die.csv", "", 1),
        ("", "die.csv", 1),
        ("die.csv", "die (1).csv", 1),
        ("die.csv", "Copy of die.csv", 1),
        ("die.csv", "die - Copy.csv", 1),
        ("Ana.csv", "Ben.csv", 2),
    ],
)
def test_one_tally_counts_once_as_a_file_a_copy_of_it_or_a_paste(first, second, samples):
    pool = opened(Pool)
    for file_name in (first, second):
        if file_name:
            pool.read_files([upload(file_name, LESSON_FILE)])
        else:
            pasted(LESSON_FILE, pool)
        pool.add()
    assert len(pool.samples) == samples


def test_files_count_once_unless_the_teacher_says_that_one_is_another_pupils():
    pool = opened(Pool)
    files = [upload(name, LESSON_FILE) for name in ("die.csv", "die (1).csv")]
    for _ in range(2):
        pool.read_files([*files, upload("cat.csv", "miaow"), Upload("film.mp4", 10**9, None)])
        assert "no tallies" in pool.html() and "limit of 1 MB" in pool.html()
        pool.add()
        assert names(pool) == ["die", "die (1)"]
    assert "nothing new" in pool.plan.why_not
    pool.preview.decide({"0": "add"})
    pool.add()
    pool.read_files([upload("die.csv", LESSON_FILE.replace("5", "6"))])
    pool.add()
    assert names(pool) == ["die", "die (1)", "die (2)", "die (3)"]


def test_the_teacher_chooses_the_columns_the_direction_and_the_experiment():
    pool = pasted("Nom,Rouge,Jaune,Vert\nAna,2,3,5")
    assert "headings are not known" in pool.html()
    pool.preview.assign({"0": "name", "1": "red", "2": "yellow", "3": "green"})
    assert pool.preview.samples == [("Ana", (5, 3, 2))]

    pasted("Name,Bust,Safe\nAna,1,9", pool).add()
    assert "how many dice" in pool.html() and not pool.samples
    choose(pool, "picked", "bust-3")
    pool.add()
    assert (pool.experiment.slug, pool.samples) == ("bust-3", (("Ana", (1, 9)),))

    pool.kind = "face"
    assert "could be single rolls" in pasted("Ana,1,1,3,3,6,6", pool).html()
    choose(pool, "direction", "rolls across")
    assert pool.preview.samples == [("Ana", (2, 0, 2, 0, 0, 2))]


def test_a_far_total_is_kept_but_flagged():
    pool = added("Ana,7,3,2\nCy,6,4,3")
    pool.call({"tally": "Di 7 32 2"})
    assert pool.cautions == ["Check Di: 41 rolls, where most have about 13."]
    pool.call({"tally": "Ed 6 4 2"})
    assert pool.cautions == [] and len(pool.samples) == 4
    assert reloaded(pool).html().count("Check: most have about") == 1


def test_a_class_list_is_corrected_in_its_preview():
    board, data = opened(Board), "Nr;Kind;Klasse\n1;Šarūnas;Eiche\n2;Rūta;Eiche".encode("cp1257")
    board.set_up()
    board.read_file([Upload("7b.csv", len(data), data)])
    choose(board, "encoding", "cp1257")
    choose(board, "heading", "1")
    assert "Choose the column" in board.html()
    board.preview.assign({"0": "", "1": "name", "2": ""})
    board.use_names()
    board.start()
    assert board.saved.names == ["Šarūnas", "Rūta"]


def test_a_pasted_table_is_previewed_and_plain_names_are_not():
    assert started("Ana\nLee, Ben\n\nana").saved.names == ["Ana", "Lee, Ben", "ana (2)"]
    board = started("Name\tYear\nAna\t7\nGirls\t7")
    assert (board.dialog, board.saved.names, board.preview.names) == ("preview", [], ["Ana"])
    board.preview.put_back(3)
    board.use_names()
    board.start()
    assert board.saved.names == ["Ana", "Girls"]


def test_a_bad_class_list_keeps_the_game_and_the_names_typed():
    board = started("Ana\nBen")
    board.go_on()
    game = board.game
    board.set_up()
    board.read_file([upload("7b.xlsx", "PK\x03\x04rest")])
    assert "Save a workbook as CSV" in board.html()
    board.use_names()
    board.cancel()
    assert (board.dialog, board.draft) == ("set_up", "Ana\nBen")
    board.draft = "\n".join(f"Pupil {n}" for n in range(41))
    board.start()
    assert "the limit is 40" in board.fault and board.game == game


PIECES = ["Name", "green", "red", "H", "Count", "Exact chance", "Face", "0", "1", "2", "7", "Ana"]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.lists(st.sampled_from([*PIECES, ""]), max_size=5).map(",".join), max_size=5),
    st.sampled_from(list(DIRECTIONS)),
    st.integers(0, 5),
)
def test_any_sheet_can_be_previewed_with_any_choices(lines, direction, heading):
    pool, board = pasted("\n".join(lines)), opened(Board)
    board.read_file([upload("a.csv", "\n".join(lines))])
    for name, value in (("direction", direction), ("heading", heading), ("separator", ";")):
        for figure in (pool, board):
            choose(figure, name, value)
            assert "Check the" in figure.html()
    pool.add()
    assert reloaded(pool).samples == pool.samples


def test_chardet_is_not_loaded_until_a_file_is_read():
    program = (
        "import sys, rollbank_site.classroom.roster as roster;"
        "roster.read_roster('Ana'); assert 'chardet' not in sys.modules;"
        "roster.read_roster(b'Ana'); assert 'chardet' in sys.modules"
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    subprocess.run([sys.executable, "-c", program], check=True, env=environment)


def test_the_class_game_takes_a_class_from_the_results_page():
    board = opened(Board)
    pupils = ("Lopez, Ana", "Sam", "Sam (2)")
    CLASS_LISTS.save(board.visit.store, ClassList("7B", pupils), "abc")
    CLASS_LISTS.save(board.visit.store, ClassList("Nobody yet"), "def")
    board.set_up()
    assert "7B" in board.html() and "Nobody yet" not in board.html()
    board.handle({"do": "use_class", "arg": "abc"})
    board.start()
    assert tuple(board.saved.names) == pupils and not board.dialog

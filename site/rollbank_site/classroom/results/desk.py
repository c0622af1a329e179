"""The class and the task that a teacher has open, and every change to their saved records."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from secrets import token_hex
from typing import Any

from rollbank_lessons.kit import Store
from rollbank_site.classroom.results.markbook import Markbook, Work
from rollbank_site.classroom.results.matching import words_key
from rollbank_site.classroom.results.saved import CLASS_LISTS, MARKS, ClassList, Marks
from rollbank_site.classroom.tasks.assignment import Assignment
from rollbank_site.classroom.tasks.hand_in import HandIn
from rollbank_site.classroom.tasks.marking import Answered, marked
from rollbank_site.classroom.tasks.questions import Quizzes, questions_for
from rollbank_site.classroom.tasks.saved import SET_TASKS, kept_tasks

FIRST_CLASS = ClassList("My class")
NOBODY = "-"
"""Stands for a pupil when a hand-in is to be left out."""


class Desk:
    """Reads the teacher's records from `store`. `quizzes` are the lessons' quizzes.

    Attributes:
        tasks: Each task, with when it was added, from the newest.
        classes: Each class list by its key. Until one is saved, there is an empty one.
        assignment: The open task, or None if there is no task yet.
        class_key: The key of the open class.
        marks: What the open class has handed in for the open task.
        book: The same, marked and beside the class list. It is None without a task.
    """

    def __init__(self, store: Store, quizzes: Quizzes) -> None:
        self._store, self._quizzes = store, quizzes
        self._marked: dict[HandIn, list[Answered]] = {}
        self._first_key = token_hex(3)
        self.assignment: Assignment | None = None
        self.class_key = ""

    def open(self, task_id: str = "", class_key: str = "") -> None:
        """Read the records again, and open this task and class. An empty argument changes nothing.

        In place of one that is missing, the newest task is opened, and a class that has marks.
        """
        store = self._store
        self.tasks = kept_tasks(store)
        by_id = {task.id: task for task in self.tasks}
        task_id = task_id or (self.assignment.id if self.assignment else "")
        self.assignment = by_id.get(task_id, next(iter(self.tasks), None))
        loaded = {key: CLASS_LISTS.load(store, key) for key in CLASS_LISTS.keys(store)}
        lists = [(key, each) for key, each in loaded.items() if each]
        self.classes = dict(sorted(lists, key=lambda pair: pair[1].title.casefold()))
        self.classes = self.classes or {self._first_key: FIRST_CLASS}
        self.class_key = class_key or self.class_key
        if self.class_key not in self.classes:
            saved = MARKS.keys(store)
            self.class_key = max(self.classes, key=lambda key: self._marks_key(key) in saved)
        self.marks = MARKS.load(store, self._marks_key(self.class_key)) or Marks()
        self._fill_book()

    @property
    def class_list(self) -> ClassList:
        return self.classes[self.class_key]

    @property
    def record_names(self) -> list[str]:
        """The names of the records that the open results are made from."""
        return [CLASS_LISTS.name + self.class_key, MARKS.name + self._marks_key(self.class_key)]

    def save_class(self, title: str, pupils: Sequence[str], is_new: bool) -> None:
        """Change the open class's title and pupils, or add a class and open it."""
        key = token_hex(3) if is_new else self.class_key
        aliases = {} if is_new else self.class_list.aliases
        CLASS_LISTS.save(self._store, ClassList(title, tuple(pupils), aliases), key)
        self.open(class_key=key)

    def save_marks(self, marks: Marks) -> None:
        CLASS_LISTS.save(self._store, self.class_list, self.class_key)
        MARKS.save(self._store, marks, self._marks_key(self.class_key))
        self.marks = marks
        self._fill_book()

    def match(self, pupils: Mapping[int, str]) -> None:
        """Say whose the entry at each place is, and remember each name that fits only one pupil."""
        assert self.book is not None
        matcher, aliases = self.book.matcher, dict(self.class_list.aliases)
        changes: dict[int, dict[str, Any]] = {}
        for place, pupil in pupils.items():
            name = self.marks.entries[place].hand_in.name
            if pupil == NOBODY:
                changes[place] = {"pupil": "", "left_out": True, "chosen": False}
                aliases.pop(words_key(name), None)
            elif pupil in matcher.pupils:
                changes[place] = {"pupil": pupil, "left_out": False, "chosen": False}
                if not matcher.exact(name) and matcher.fits_no_other(name, pupil):
                    aliases[words_key(name)] = pupil
        self.classes[self.class_key] = replace(self.class_list, aliases=aliases)
        self._change_entries(changes)

    def put_back(self) -> None:
        """Have every hand-in that was left out matched again."""
        self._change_entries({n: {"left_out": False} for n in range(len(self.marks.entries))})

    def count(self, place: int, works: Sequence[Work]) -> None:
        """Make the entry at `place` the one that counts among a pupil's `works`."""
        self._change_entries({work.place: {"chosen": work.place == place} for work in works})

    def score(self, place: int, number: int, score: int) -> None:
        """Score the written answer to question `number`. The same score again takes it away."""
        scores = dict(self.marks.entries[place].scores)
        if scores.pop(str(number), None) != score:
            scores[str(number)] = score
        self._change_entries({place: {"scores": scores}})

    def type_mark(self, pupil: str, mark: float | None) -> None:
        """Keep the mark that was typed for `pupil`, or with None take it away."""
        typed = {name: each for name, each in self.marks.typed.items() if name != pupil}
        if mark is not None:
            typed[pupil] = mark
        self.save_marks(replace(self.marks, typed=typed))

    def remove_task(self) -> None:
        """Erase the open task, with every class's marks for it."""
        assert self.assignment is not None
        for name in self._store.names(f"{MARKS.name}{self.assignment.id}/"):
            self._store.put(name, None)
        self._store.put(SET_TASKS.name + self.assignment.id, None)
        self.open()

    def remove_class(self) -> None:
        """Erase the open class, with its marks for every task."""
        for name in self._store.names(MARKS.name):
            if name.endswith(f"/{self.class_key}"):
                self._store.put(name, None)
        self._store.put(CLASS_LISTS.name + self.class_key, None)
        self.open()

    def _marks_key(self, class_key: str) -> str:
        return f"{self.assignment.id if self.assignment else ''}/{class_key}"

    def _change_entries(self, changes: Mapping[int, Mapping[str, Any]]) -> None:
        entries = list(self.marks.entries)
        for place, fields in changes.items():
            entries[place] = replace(entries[place], **fields)
        self.save_marks(replace(self.marks, entries=tuple(entries)))

    def _fill_book(self) -> None:
        self.book: Markbook | None = None
        if self.assignment:
            questions = questions_for(self.assignment, "", self._quizzes)
            self.book = Markbook(questions, self.class_list, self.marks, self._mark)

    def _mark(self, hand_in: HandIn) -> list[Answered]:
        assert self.assignment is not None
        if hand_in not in self._marked:
            questions = questions_for(self.assignment, hand_in.name, self._quizzes)
            self._marked[hand_in] = marked(questions, hand_in.answers)
        return self._marked[hand_in]

"""A class's results for one task: whose each hand-in is, what it earns, and what went wrong."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from rollbank_lessons.learning.mistakes import Mistake
from rollbank_site.classroom.results.matching import Matcher, words_key, words_of
from rollbank_site.classroom.results.saved import ClassList, Entry, Fault, Marks, Problem
from rollbank_site.classroom.sheet import plain
from rollbank_site.classroom.tasks.hand_in import HandIn
from rollbank_site.classroom.tasks.marking import Answered
from rollbank_site.classroom.tasks.questions import Asked

_FEWEST_WORDS_TO_COMPARE = 8
"""Shorter explanations are often the same by chance."""


class Share(NamedTuple):
    right: int
    answered: int


@dataclass(frozen=True)
class Work:
    """A hand-in, marked."""

    place: int
    """Its place among the saved entries."""
    entry: Entry
    answers: list[Answered]

    @property
    def time(self) -> datetime:
        return datetime.fromtimestamp(self.entry.hand_in.time)

    def score(self, answer: Answered) -> int | None:
        """Return what one of its answers earns, or None if it is blank or not yet scored."""
        if answer.asked.written and answer.text:
            return self.entry.scores.get(str(answer.asked.number))
        return int(answer.right) if answer.text else None

    @cached_property
    def total(self) -> int | None:
        """The marks so far, or None while no answer has been marked."""
        scores = [score for score in map(self.score, self.answers) if score is not None]
        return sum(scores) if scores else None

    @property
    def answered(self) -> int:
        return sum(bool(answer.text) for answer in self.answers)

    @property
    def asked(self) -> int:
        return sum(answer.asked.question is not None for answer in self.answers)

    @property
    def unscored(self) -> int:
        """How many of its written answers wait for the teacher."""
        return sum(bool(answer.text) and self.score(answer) is None for answer in self.answers)


@dataclass
class Line:
    """One pupil's line in the markbook."""

    pupil: str
    typed: float | None = None
    """A mark that the teacher typed. It stands in place of any other."""
    works: list[Work] = field(default_factory=list)
    """Their hand-ins, from the first."""
    faults: list[Fault] = field(default_factory=list)
    """What was wrong with anything else that they sent."""
    is_suggested: bool = False
    """Whether a hand-in that is not yet matched seems to be theirs."""
    sent_code_of: list[str] = field(default_factory=list)
    """The other pupils whose codes they sent."""
    code_sent_by: list[str] = field(default_factory=list)
    """The others who sent their code."""

    @cached_property
    def work(self) -> Work | None:
        """The hand-in that counts: the first, unless the teacher has chosen another."""
        chosen = [work for work in self.works if work.entry.chosen]
        return next(iter(chosen or self.works), None)

    @property
    def mark(self) -> float | None:
        """None, and never 0, for a pupil who has no marked answer."""
        if self.typed is not None:
            return self.typed
        return self.work.total if self.work else None

    @property
    def has_work(self) -> bool:
        """Whether they have a hand-in or a typed mark."""
        return bool(self.works) or self.typed is not None

    @property
    def is_missing(self) -> bool:
        """Whether they have no work, and no hand-in that waits to be matched seems theirs."""
        return not (self.has_work or self.is_suggested)


class Unmatched(NamedTuple):
    work: Work
    suggestion: str


class CommonMistake(NamedTuple):
    mistake: Mistake
    lines: list[Line]
    questions: list[int]
    """The numbers of the questions in which it was made."""
    example: Answered


class Markbook:
    """Puts a class's saved `marks` beside its `class_list`.

    Args:
        questions: The task's questions, with anybody's numbers.
        class_list: The class.
        marks: What has been collected from it for this task.
        mark: Marks the answers of a hand-in.

    Attributes:
        lines: A line for each pupil, in register order.
        unmatched: The hand-ins whose pupil the teacher must choose.
        left_out: The hand-ins that the teacher has said are nobody's in this class.
        strays: The problems that belong to nobody on the list.
    """

    def __init__(
        self,
        questions: Sequence[Asked],
        class_list: ClassList,
        marks: Marks,
        mark: Callable[[HandIn], list[Answered]],
    ) -> None:
        self.questions = questions
        self.out_of = sum(asked.worth for asked in questions)
        works = [
            Work(place, entry, mark(entry.hand_in))
            for place, entry in enumerate(marks.entries)
            if len(entry.hand_in.answers) == len(questions)
        ]
        pupils = class_list.pupils or _pupils_of(marks)
        self.matcher = Matcher(pupils, class_list.aliases)
        self._lines = {pupil: Line(pupil, marks.typed.get(pupil)) for pupil in pupils}
        self.lines = list(self._lines.values())
        self.unmatched: list[Unmatched] = []
        self.left_out: list[Work] = []
        self.strays: list[Problem] = []
        self.typed_for_others = {
            name: typed for name, typed in marks.typed.items() if name not in self._lines
        }
        for work in sorted(works, key=lambda work: work.entry.hand_in.time):
            self._place_work(work)
        for problem in marks.problems:
            self._place_problem(problem)

    @cached_property
    def works(self) -> list[Work]:
        """The hand-ins that count."""
        return [line.work for line in self.lines if line.work]

    @property
    def unscored(self) -> int:
        return sum(work.unscored for work in self.works)

    @property
    def mean(self) -> float | None:
        marks = [line.mark for line in self.lines if line.mark is not None]
        return sum(marks) / len(marks) if marks else None

    @cached_property
    def topics(self) -> dict[str, list[Asked]]:
        """The questions that are marked automatically, by the skill or quiz that they test."""
        topics: dict[str, list[Asked]] = {}
        for asked in self.questions:
            if asked.question and not asked.written:
                topics.setdefault(asked.topic, []).append(asked)
        return topics

    @staticmethod
    def share(works: Iterable[Work], questions: Sequence[Asked]) -> Share:
        """Return how many of the answers that `works` give to `questions` are right."""
        answers = [work.answers[asked.number - 1] for work in works for asked in questions]
        return Share(sum(each.right for each in answers), sum(bool(each.text) for each in answers))

    @cached_property
    def mistakes(self) -> list[CommonMistake]:
        """Each named mistake that was made, from the one that the most pupils made."""
        made: dict[str, list[tuple[Line, Answered]]] = {}
        for line in self.lines:
            for answer in line.work.answers if line.work else ():
                if answer.mistake:
                    made.setdefault(answer.mistake.id, []).append((line, answer))
        common = []
        for times in made.values():
            example = times[0][1]
            assert example.mistake is not None
            lines = list({line.pupil: line for line, _ in times}.values())
            numbers = sorted({answer.asked.number for _, answer in times})
            common.append(CommonMistake(example.mistake, lines, numbers, example))
        return sorted(common, key=lambda each: -len(each.lines))

    def to_practise(self, line: Line) -> list[str]:
        """Return the skills and quizzes in which a pupil got something wrong or left it blank."""
        answers = line.work.answers if line.work else []
        topics = (answer.asked.topic for answer in answers if not answer.right)
        return [topic for topic in dict.fromkeys(topics) if topic in self.topics]

    def same_words(self, asked: Asked) -> set[str]:
        """Return the pupils whose written answer to `asked` is word for word another pupil's."""
        writers: dict[str, list[str]] = {}
        for line in self.lines:
            text = plain(line.work.answers[asked.number - 1].text) if line.work else ""
            if len(text.split()) >= _FEWEST_WORDS_TO_COMPARE:
                writers.setdefault(text, []).append(line.pupil)
        return {pupil for pupils in writers.values() if len(pupils) > 1 for pupil in pupils}

    def _place_work(self, work: Work) -> None:
        entry, name = work.entry, work.entry.hand_in.name
        if entry.left_out:
            self.left_out.append(work)
            return
        owner = entry.pupil if entry.pupil in self._lines else ""
        owner = owner or self.matcher.owner(name, entry.senders)
        if not owner:
            suggestion = self.matcher.suggestion(name, entry.senders)
            self.unmatched.append(Unmatched(work, suggestion))
            if suggestion:
                self._lines[suggestion].is_suggested = True
            return
        self._lines[owner].works.append(work)
        for sender in entry.senders:
            known = self.matcher.sure(sender)
            if known == owner or (not known and owner in self.matcher.possible(sender)):
                continue
            other = self.matcher.likely(sender)
            if other:
                self._lines[other].sent_code_of.append(owner)
            if other or len(entry.senders) > 1:
                self._lines[owner].code_sent_by.append(other or sender)

    def _place_problem(self, problem: Problem) -> None:
        pupil = self.matcher.likely(problem.sender) or self.matcher.likely(problem.name)
        if not pupil:
            self.strays.append(problem)
        elif problem.fault not in self._lines[pupil].faults:
            self._lines[pupil].faults.append(problem.fault)


def _pupils_of(marks: Marks) -> list[str]:
    """Without a class list, the pupils are those who are named, in alphabetical order."""
    names = [entry.pupil or entry.hand_in.name for entry in marks.entries if not entry.left_out]
    names += [*marks.typed, *(problem.name for problem in marks.problems if problem.name)]
    return sorted({words_key(name): name for name in reversed(names)}.values(), key=words_of)

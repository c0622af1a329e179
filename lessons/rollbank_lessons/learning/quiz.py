"""The questions that end a lesson, one at a time."""

from functools import partial
from typing import Any

import param

from rollbank_lessons.kit import Figure, action
from rollbank_lessons.learning import typed
from rollbank_lessons.learning.progress import Answer, Sheet
from rollbank_lessons.learning.question import Mark, Question
from rollbank_lessons.learning.wording import plain, rich


class Quiz(Figure):
    """`Quiz("key", Question(...), Question(...), ...)`. The key names its saved answers."""

    template = "quiz.html"
    place = param.Integer(0, bounds=(0, None), doc="The question in view.")
    asking = param.Boolean(False, doc="Whether it is asking before it clears the lesson.")

    def __init__(self, key: str, *questions: Question, **params: Any) -> None:
        if not isinstance(key, str) or not questions:
            raise ValueError('Write Quiz("a-key", Question(...), Question(...), ...).')
        super().__init__(**params)
        self.key, self.questions = key, questions
        self.rich, self.plain = partial(rich, root=self.visit.root), plain
        self.given: dict[int, str] = {}
        self._sheet = Sheet(self.visit)
        self.param.place.bounds = (0, len(questions) - 1)
        self._recall()
        self.place = next(iter(self.unsolved), 0)
        self.visit.store.watch(self._sheet.name, self._recall)

    def mark(self, place: int) -> Mark | None:
        """How the answer now standing to a question was marked."""
        return self.questions[place].mark(self.given[place]) if place in self.given else None

    @property
    def unsolved(self) -> list[int]:
        return [place for place in range(len(self.questions)) if place not in self._solved]

    @action
    def choose(self, choice: str) -> None:
        """Takes "QUESTION OPTION", since the still picture may have shown another question."""
        self.place, option = map(int, choice.split())
        self._answer(plain(self.questions[self.place].options[option]))

    @action
    def check(self, fields: dict[str, str]) -> None:
        self.place = int(fields["place"])
        self._answer(fields["answer"].strip()[: typed.LONGEST + 1])

    @action
    def onward(self) -> None:
        """Go to the next question, or from the last one back to any that is left."""
        last = self.place == len(self.questions) - 1
        self.place = next(iter(self.unsolved), 0) if last else self.place + 1

    @action
    def keep_answers(self) -> None:
        self.asking = False

    @action
    def start_again(self) -> None:
        """Clear the lesson's predictions and answers, as a teacher must between two classes."""
        self.visit.store.erase(self._sheet.name)
        self.param.update(asking=False, place=0)

    def _answer(self, text: str) -> None:
        question = self.questions[self.place]
        self.given[self.place] = text
        right = question.mark(text).right
        if right:
            self._solved.add(self.place)
        if right is not None:
            attempt = Answer("question", plain(question.text), text, right)
            self._sheet.mark(f"{self.key}/{self.place + 1}", attempt, len(self.questions))

    def _recall(self) -> None:
        self.given = {
            place: saved.answer
            for place, question in enumerate(self.questions)
            if (saved := self._sheet.answer(f"{self.key}/{place + 1}", plain(question.text)))
        }
        self._solved = {
            place for place, text in self.given.items() if self.questions[place].mark(text).right
        }
        self.redraw()

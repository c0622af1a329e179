"""What a learner has answered in one lesson, kept as text that can be printed without it."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any

from rollbank_lessons.kit import Store, Visit

PREFIX = "progress/"
VERSION = 1
KINDS = ("prediction", "question", "exercise")


@dataclass(frozen=True)
class Answer:
    kind: str
    question: str
    answer: str
    """The latest one."""
    right: bool | None = None
    """None for a prediction, which is not marked."""
    first: str = ""
    tries: int = 1
    truth: str = ""
    """A prediction's outcome, once it has been revealed."""

    def __post_init__(self) -> None:
        texts = (self.question, self.answer, self.first, self.truth)
        if not (
            self.kind in KINDS
            and all(isinstance(text, str) for text in texts)
            and isinstance(self.right, bool | None)
            and isinstance(self.tries, int)
        ):
            raise ValueError("Not an answer.")


@dataclass
class Progress:
    answers: dict[str, Answer] = field(default_factory=dict)
    questions: int = 0
    """How many questions the lesson's quiz has."""

    @property
    def right(self) -> int:
        marked = (each.right for each in self.answers.values() if each.kind == "question")
        return min(self.questions, sum(map(bool, marked)))

    @property
    def finished(self) -> bool:
        return 0 < self.questions == self.right


def read(_version: int, data: Any) -> Progress:
    if not isinstance(data["questions"], int) or data["questions"] < 0:
        raise ValueError("Not a count.")
    answers = {key: Answer(**fields) for key, fields in data["answers"].items()}
    return Progress(answers, data["questions"])


def load(store: Store, slug: str) -> Progress:
    return store.load(PREFIX + slug, VERSION, read, "Your record of a lesson") or Progress()


class Sheet:
    """The answers on the page of one visit."""

    def __init__(self, visit: Visit) -> None:
        self._store = visit.store
        self._slug = visit.path.strip("/").rpartition("/")[2]
        self.name = PREFIX + self._slug

    def answer(self, key: str, question: str) -> Answer | None:
        """The saved answer, unless the question has been reworded since."""
        saved = load(self._store, self._slug).answers.get(key)
        return saved if saved and saved.question == question else None

    def write(self, key: str, answer: Answer, questions: int = 0) -> None:
        """`questions` is the length of the quiz, if the answer belongs to one."""
        progress = load(self._store, self._slug)
        progress.answers[key] = answer
        progress.questions = questions or progress.questions
        self._store.save(self.name, VERSION, asdict(progress))

    def mark(self, key: str, attempt: Answer, questions: int = 0) -> None:
        """Count one more try. Once an answer is right, it stays as it is."""
        earlier = self.answer(key, attempt.question)
        if earlier is None:
            self.write(key, replace(attempt, first=attempt.answer), questions)
        elif not earlier.right and (attempt.right or attempt.answer != earlier.answer):
            tried = replace(attempt, first=earlier.first, tries=earlier.tries + 1)
            self.write(key, tried, questions)

"""The teaching units, which are read from the files in `data/`.

The prose in those files may hold the markup of a question, and expressions from `facts.py`.
A task's questions and seed tie pupils' hand-ins to it, so they must not change after a release.
"""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

import cattrs

from rollbank_lessons.course import outline
from rollbank_lessons.skills.catalogue import LEVELS
from rollbank_site.classroom.tasks.assignment import Assignment, ExplainItem, Item, SkillItem
from rollbank_site.teachers.pages import UNIT_ADDRESSES, UnitAddresses


@dataclass(frozen=True)
class Step:
    """One part of a period."""

    minutes: int
    title: str
    do: str
    """What the teacher and the class do."""
    ask: list[tuple[str, str]] = field(default_factory=list)
    """Each question to ask, with the answer to listen for."""
    project: dict[str, str] = field(default_factory=dict)
    """The words on each Project button, by what it opens. See `Period.address_of`."""


@dataclass(frozen=True)
class PythonTask:
    """Work for a pupil who races ahead."""

    task: str
    starter: str
    """The code that the pupil is given."""
    solution: str
    answer: str
    """An expression for the last number that the solution prints, found in another way."""
    within: float = 0
    """How far from the answer a simulation may land. It is 0 if the solution is exact."""


@dataclass(frozen=True)
class ExitTicket:
    explain: str
    """The id of a written question."""
    question: str = ""
    """A skill and a level, as in "two-dice core", if a question comes before the written one."""


@dataclass(frozen=True)
class Period:
    """A plan for 45 minutes."""

    title: str
    aim: str
    lessons: list[str]
    """The slugs of the lessons that it draws on."""
    prepare: list[str]
    steps: list[Step]
    mistakes: dict[str, tuple[str, str]]
    """What a pupil says and what to do about it, by the id of the mistake."""
    seed: int
    worksheet: list[str]
    """The skill of each question. The worksheet comes at every level."""
    explain: str
    """The id of the written question that ends the worksheet."""
    exit_ticket: ExitTicket
    support: str
    stretch: str
    python: PythonTask
    worksheet_title: str = ""
    """The worksheet's title, if it is not the period's."""

    def address_of(self, shown: str) -> str:
        """Return the address, below the site's root, that puts `shown` on the projector.

        Args:
            shown: The name of a figure in the period's first lesson, `SLUG/NAME` for a figure
                in another of its lessons, or else an address.
        """
        slug, _, name = shown.rpartition("/")
        if slug and slug not in self.lessons:
            return shown
        return f"{outline.LESSONS[slug or self.lessons[0]].path}?project={name}"

    @property
    def first_projected(self) -> str:
        """The address that the period's Project button opens."""
        return self.address_of(next(shown for step in self.steps for shown in step.project))

    @property
    def timetable(self) -> list[tuple[int, int, Step]]:
        """Each step, after the minutes at which it starts and ends."""
        rows, start = [], 0
        for step in self.steps:
            rows.append((start, start + step.minutes, step))
            start += step.minutes
        return rows

    @property
    def worksheets(self) -> dict[str, Assignment]:
        """The worksheet at each level. Pupils see the level only as a number."""
        return {
            level: Assignment(
                f"{self.worksheet_title or self.title} (sheet {number})",
                (*(SkillItem(skill, level) for skill in self.worksheet), ExplainItem(self.explain)),
                self.seed,
            )
            for number, level in enumerate(LEVELS, start=1)
        }

    @property
    def ticket(self) -> Assignment:
        """The exit ticket, which has the same numbers for everyone."""
        question, explain = self.exit_ticket.question, ExplainItem(self.exit_ticket.explain)
        items = (_skill_item(question), explain) if question else (explain,)
        title = f"Exit ticket: {self.worksheet_title or self.title}"
        return Assignment(title, items, self.seed, own_numbers=False)


@dataclass(frozen=True)
class UnitTest:
    minutes: int
    seeds: tuple[int, int]
    """The seeds of versions A and B."""
    questions: list[str]
    """The skill and the level of each question, as in "two-dice core"."""
    explain: list[str]
    """The ids of the written questions."""


@dataclass(frozen=True)
class Unit:
    slug: str
    title: str
    ages: str
    summary: str
    needs: str
    periods: list[Period]
    test: UnitTest

    @property
    def addresses(self) -> UnitAddresses:
        return UNIT_ADDRESSES[self.slug]

    @property
    def tests(self) -> dict[str, Assignment]:
        """Versions "A" and "B" of the test. They ask about the same skills, with other numbers."""
        written = [ExplainItem(id) for id in self.test.explain]
        items: tuple[Item, ...] = (*[_skill_item(text) for text in self.test.questions], *written)
        return {
            version: Assignment(f"{self.title}: test {version}", items, seed, own_numbers=False)
            for version, seed in zip("AB", self.test.seeds, strict=True)
        }


@cache
def units() -> list[Unit]:
    """Return the units, from the youngest pupils to the oldest."""
    converter = cattrs.Converter(forbid_extra_keys=True)
    folder = files(__package__) / "data"
    return [
        converter.structure(
            {"slug": slug} | tomllib.loads((folder / f"{slug}.toml").read_text(encoding="utf-8")),
            Unit,
        )
        for slug in UNIT_ADDRESSES
    ]


def _skill_item(text: str) -> SkillItem:
    skill, level = text.split()
    return SkillItem(skill, level)

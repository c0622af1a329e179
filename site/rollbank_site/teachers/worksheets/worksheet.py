"""A worksheet and its key. The still picture is version 1, so that printing needs no Python."""

from typing import Any

import param

from rollbank import TossUp
from rollbank_lessons.kit import Figure, action
from rollbank_lessons.kit.visit import SEED_DIGITS
from rollbank_site.teachers.levels import LEVELS, Level
from rollbank_site.teachers.worksheets import middle, older, young
from rollbank_site.teachers.worksheets.questions import Draw, Question

WRITERS = dict(zip(LEVELS, (young.questions, middle.questions, older.questions), strict=True))
LAST_VERSION = 10**SEED_DIGITS - 1


class Worksheet(Figure):
    template = "worksheet.html"
    rules = TossUp()

    version = param.Integer(1, bounds=(0, LAST_VERSION), doc="The seed.")

    def __init__(self, level: Level, **params: Any) -> None:
        super().__init__(**params)
        self.level = level
        if self.visit.seed is not None:
            self.version = self.visit.seed

    @property
    def questions(self) -> list[Question]:
        return WRITERS[self.level](Draw(self.version))

    @action
    def another(self) -> None:
        self.version = self.version % LAST_VERSION + 1

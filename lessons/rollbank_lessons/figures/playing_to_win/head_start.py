"""What going first is worth, measured in points given to the second player."""

import param

from rollbank import TossUp, solve
from rollbank_lessons.kit import Figure

RULES = TossUp()


class HeadStart(Figure):
    template = "head_start.html"
    most = 20

    points = param.Integer(0, bounds=(0, most))

    def first_wins(self, points: int) -> float:
        return float(solve(RULES).table[0, points])

    @property
    def fairest(self) -> int:
        table = solve(RULES).table[0, : self.most + 1]
        return int(abs(table - 0.5).argmin())

"""What going first is worth, measured in points given to the second player."""

import param

from rollbank import TossUp, solve
from rollbank_lessons.figures.tabled import Tabled

RULES = TossUp()


class HeadStart(Tabled):
    template = "head_start.html"
    title = "Going first"
    most = 20

    points = param.Integer(0, bounds=(0, most))

    def first_wins(self, points: int) -> float:
        return float(solve(RULES).table[0, points])

    @property
    def fairest(self) -> int:
        table = solve(RULES).table[0, : self.most + 1]
        return int(abs(table - 0.5).argmin())

    def rows(self) -> list[list[object]]:
        rows: list[list[object]] = [[n, self.first_wins(n)] for n in range(self.most + 1)]
        return [["Second player's head start", "Chance that the first wins"], *rows]

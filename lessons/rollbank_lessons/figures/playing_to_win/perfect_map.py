"""The perfect move in every position, for one score of the rival's."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any

import numpy as np
import param
from bokeh.events import Tap
from bokeh.models import ColumnDataSource, CustomJSHover, HoverTool
from bokeh.plotting import figure
from bokeh.transform import linear_cmap

from rollbank import Bank, MostPoints, solve
from rollbank_lessons.figures.playing_to_win.position import HIGHEST, MOST_HELD, RULES, Position
from rollbank_lessons.kit import Chart, Colours, action
from rollbank_lessons.kit.data_table import Rows

SIGHTS = {
    "At the start": (0, 0, 27),
    "Far behind": (10, 90, 38),
    "Far ahead": (92, 10, 8),
    "Nearly 100": (72, 90, 26),
}
"""Positions to look at: my score, my rival's, and the turn total."""


def stretches(them: int) -> Iterator[tuple[int, int, int, str]]:
    """My score, the first and last turn total, and the move, for each run of one move."""
    banks = solve(RULES).roll_or_bank(them, MOST_HELD)[:, 1:] < 0
    for me, row in enumerate(banks.tolist()):
        first = 1
        for bank, run in groupby(row):
            after = first + len(list(run))
            yield me, first, after - 1, "bank" if bank else "roll"
            first = after


def thinnest_lead() -> int:
    """The smallest lead with which a perfect player ever starts the final round."""
    leads = []
    for them in range(RULES.target):
        scores = np.argwhere(solve(RULES).roll_or_bank(them, 2 * RULES.target) < 0).sum(1)
        leads.append(int(scores[scores >= RULES.target].min()) - them)
    return min(leads)


class Map(Chart):
    def __init__(self, tapped: Callable[[int, int], None]) -> None:
        super().__init__("The map of perfect play", "Your turn total", "Your score", 380)
        self.legend = {"Bank": "yellow", "Roll": "map-roll"}
        self._tapped, self._them = tapped, 0
        self._pin = ColumnDataSource({"x": [0], "y": [0]}, syncable=False)

    def show(self, them: int) -> None:
        self._them = them
        me, first, last, move = zip(*stretches(them), strict=True)
        data = {
            "left": [total - 0.5 for total in first],
            "right": [total + 0.5 for total in last],
            "bottom": [score - 0.5 for score in me],
            "top": [score + 0.5 for score in me],
            "banks": [int(kind == "bank") for kind in move],
        }
        lowest = min(total for total, kind in zip(first, move, strict=True) if kind == "bank")
        said = f"Against {them}, Owl banks in stripes, at totals that leave few dice to roll."
        self.update(data, f"{said} The smallest total that is ever banked is {lowest}.")

    def describe_observed(self) -> str:
        return "The map is blank."

    def pin(self, me: int, total: int) -> None:
        self._pin.data = {"x": [total], "y": [me]}

    def rows(self) -> Rows:
        headings = ["Rival's score", "Your score", "Turn total from", "Turn total to", "Move"]
        if self.answer_hidden:
            return [headings]
        return [headings, *([self._them, *stretch] for stretch in stretches(self._them))]

    def build(self, source: ColumnDataSource, colours: Colours) -> figure:
        plot = self.blank_plot(colours, x_range=(0, MOST_HELD + 1), y_range=(-3, HIGHEST + 3))
        plot.ygrid.visible = False
        whole_map = 0.5, MOST_HELD + 0.5, HIGHEST + 0.5, -0.5
        plot.quad(*whole_map, color=colours.green, alpha=0.3, name="exact")
        fill = linear_cmap("banks", ["#00000000", colours.yellow], low=0, high=1)
        land = plot.quad("left", "right", "top", "bottom", source=source, color=fill, name="exact")
        reach = ([0.5, MOST_HELD], [RULES.target - 0.5, RULES.target - MOST_HELD])
        plot.line(*reach, color=colours.ink, line_dash="dashed", width=1.5)
        self._pin = ColumnDataSource(dict(self._pin.data), syncable=False)
        for colour, width in ((colours.card, 7), (colours.violet, 4)):
            ring = {"fill_color": None, "line_color": colour, "line_width": width}
            plot.scatter("x", "y", source=self._pin, size=18, **ring)
        whole = CustomJSHover(code="return String(Math.round(value))")
        move = CustomJSHover(code="return value ? 'bank' : 'roll'")
        tips = [("Your score", "$y{whole}"), ("Turn total", "$x{whole}")]
        plot.add_tools(
            HoverTool(
                renderers=[land],
                tooltips=[*tips, ("Best move", "@banks{move}")],
                formatters={"$x": whole, "$y": whole, "@banks": move},
                point_policy="follow_mouse",
            )
        )
        plot.on_event(Tap, lambda tap: self._tapped(round(tap.y), round(tap.x)))
        return plot


class PerfectMap(Position):
    template = "perfect_map.html"
    sights = SIGHTS

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self.chart = Map(self.point_at)
        self.chart.description = "Stripes of yellow will mark where a perfect player banks."
        self._move_pin()

    @property
    def owl_banks(self) -> bool:
        return self.advice.best.move == Bank()

    @property
    def squirrel_banks(self) -> bool:
        return MostPoints().choose(self.match).move == Bank()

    def point_at(self, me: int, total: int) -> None:
        self.param.update(me=min(max(me, 0), HIGHEST), total=min(max(total, 1), MOST_HELD))

    @action
    def go_to(self, sight: str) -> None:
        self.param.update(dict(zip(("me", "them", "total"), SIGHTS[sight], strict=True)))

    @action
    def draw_chart(self, fields: dict[str, str]) -> None:
        """The map is worked out only when it nears the screen."""
        self._work_out_map()
        super().draw_chart(fields)

    @param.depends("them", watch=True)
    def _work_out_map(self) -> None:
        self.chart.show(self.them)

    @param.depends("me", "total", watch=True)
    def _move_pin(self) -> None:
        self.chart.pin(self.me, self.total)

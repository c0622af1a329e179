"""Thirty people measure the chance of red, each with a sample of their own."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bokeh.models import ColumnDataSource, DataRange1d, HoverTool
from bokeh.plotting import figure
from markupsafe import Markup

from rollbank import TossUp, odds, simulate_rolls
from rollbank_lessons.figures.trials import stop_buttons
from rollbank_lessons.kit import REDRAW, Chart, Colours, Figure, action, numbers

RULES = TossUp()
RED = odds(RULES, 1).bust
PEOPLE = 30
SIZES = (6, 60, 600, 6000)
AT_ONCE = 5


class Samples(Chart):
    """A dot for each person, in a column for each size of sample."""

    def __init__(self) -> None:
        super().__init__("Everyone's share of reds", "Rolls each", "Share of reds", 300)
        self.legend = {"One person": "observed", "Exact chance": "exact mark"}

    def show(self, reds: Mapping[int, Sequence[int]]) -> None:
        dots = [(size, *each) for size, counts in reds.items() for each in enumerate(counts, 1)]
        data: dict[str, Sequence[Any]] = {
            "x": [SIZES.index(size) + 0.8 * (person / PEOPLE - 0.5) for size, person, _ in dots],
            "rolls": [size for size, _, _ in dots],
            "person": [person for _, person, _ in dots],
            "reds": [count for _, _, count in dots],
            "share": [count / size for size, _, count in dots],
        }
        ranges = [
            f"With {size:,} rolls each, shares run from {numbers.percent(min(counts) / size)} "
            f"to {numbers.percent(max(counts) / size)}."
            for size, counts in reds.items()
        ]
        self.update(data, " ".join([f"The chance of red is {numbers.chance(RED)}.", *ranges]))

    def rows(self) -> Sequence[Sequence[object]]:
        columns = (self.data[name] for name in ("rolls", "person", "reds", "share"))
        return [
            ["Rolls", "Person", "Reds", "Observed share", "Exact chance"],
            *([*row, RED] for row in zip(*columns, strict=True)),
        ]

    def build(self, source: ColumnDataSource, colours: Colours) -> figure:
        plot = self.blank_plot(
            colours, True, x_range=(-0.55, len(SIZES) - 0.45), y_range=DataRange1d(start=-0.02)
        )
        plot.xaxis.ticker = list(range(len(SIZES)))
        plot.xaxis.major_label_overrides = {x: f"{size:,}" for x, size in enumerate(SIZES)}
        # Unseen, but it holds the axis at 50% or more.
        plot.scatter([0, 0], [0, 0.5], alpha=0)
        plot.hspan(y=[float(RED)], line_color=colours.exact, line_width=3)
        dots = plot.scatter("x", "share", source=source, size=8, color=colours.observed, alpha=0.7)
        tips = [("Person", "@person"), ("Reds", "@reds{0,0} of @rolls{0,0} = @share{0.0%}")]
        plot.add_tools(HoverTool(renderers=[dots], tooltips=tips))
        return plot


class Crowd(Figure):
    template = "crowd.html"
    sizes, people = SIZES, PEOPLE

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self.chart = Samples()
        self.clear()

    @property
    def next_size(self) -> int | None:
        """The smallest sample that is still to be tried."""
        return next((size for size in SIZES if size not in self.reds), None)

    @property
    def stop_buttons(self) -> Markup:
        return stop_buttons(self.busy, bool(self.reds))

    @action
    def clear(self) -> None:
        self.stop()
        self.reds: dict[int, list[int]] = {}
        self.size = 0
        self.chart.show(self.reds)

    @action
    def roll(self, size: int) -> None:
        self.size = size
        self.stream(self._everyone(size))

    def _everyone(self, size: int) -> Iterator[object]:
        self.reds[size] = []
        for _ in range(PEOPLE // AT_ONCE):
            rolls = simulate_rolls(RULES, size * AT_ONCE, 1, seed=self.rng.getrandbits(32))
            reds = rolls.counts[:, RULES.symbols.index("R")]
            self.reds[size] += reds.reshape(AT_ONCE, size).sum(1).tolist()
            self.chart.show(self.reds)
            yield REDRAW

"""How rare each combination is, against what it pays."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
import param
from bokeh.models import ColumnDataSource, CustomJSTickFormatter, HoverTool
from bokeh.plotting import figure

from rollbank.simulation import uniform
from rollbank_lessons.figures.counting.combinations import RULES, chances, table
from rollbank_lessons.figures.trials import Trials
from rollbank_lessons.kit import Chart, Colours, numbers


class PayChart(Chart):
    """Each combination is its own digit, further right if rarer and higher if it pays more."""

    def __init__(self) -> None:
        super().__init__("Rarity and pay", "Comes up once in this many rolls", "Points", 420)
        self.legend = {"Your rolls": "observed", "Exact": "exact", "Compared": "violet"}

    def show(
        self, exact: Mapping[str, Fraction], seen: Counter[str], rolls: int, chosen: Sequence[str]
    ) -> None:
        self.exact, self.seen, self.rolls = exact, seen, rolls
        every = table().values()
        data: dict[str, Sequence[Any]] = {
            "name": list(exact),
            "mark": [each.mark for each in every],
            "pays": [each.pays for each in every],
            "exact": [float(1 / chance) for chance in exact.values()],
            "observed": [rolls / seen[name] if seen[name] else 1 for name in exact],
            "dot": [15 if seen[name] else 0 for name in exact],
            "ring": [24 if name in chosen else 0 for name in exact],
            "chance": [numbers.chance(chance) for chance in exact.values()],
            "seen": [f"{seen[name]:,} of {rolls:,}" for name in exact],
        }
        ends = (pick(every, key=lambda each: each.pays) for pick in (min, max))
        text = " ".join(
            f"{each.name}: {each.pays:,} points, {numbers.one_in(exact[each.name])}."
            for each in ends
        )
        self.update(data, f"Rarer combinations mostly pay more. {text}")

    def rows(self) -> Sequence[Sequence[object]]:
        rows: list[list[object]] = [
            [name, table()[name].pays, self.seen[name], self.seen[name] / (self.rolls or 1), chance]
            for name, chance in self.exact.items()
        ]
        return [["Combination", "Points", "Count", "Observed share", "Exact chance"], *rows]

    def build(self, source: ColumnDataSource, colours: Colours) -> figure:
        logs = {"x_axis_type": "log", "y_axis_type": "log"}
        plot = self.blank_plot(colours, False, x_range=(0.6, 150_000), y_range=(38, 13_000), **logs)
        plot.xaxis.ticker = [1, 10, 100, 1000, 10_000]
        plot.yaxis.ticker = [50, 100, 200, 500, 1000, 2000, 5000, 10_000]
        plot.axis.formatter = CustomJSTickFormatter(code="return tick.toLocaleString('en')")
        at = {"y": "pays", "source": source}
        plot.scatter(
            "observed", size="dot", color=colours.observed, alpha=0.35, line_color=None, **at
        )
        plot.scatter(
            "exact", size="ring", fill_color=None, line_color=colours.violet, line_width=3, **at
        )
        plot.text(
            "exact",
            text="mark",
            text_color=colours.exact,
            text_font={"value": colours.font},
            text_font_size="14px",
            text_font_style="bold",
            text_align="center",
            text_baseline="middle",
            **at,
        )
        targets = plot.scatter("exact", size=14, alpha=0, **at)
        tips = [("Roll holds", "@name"), ("Points", "@pays{0,0}")]
        tips += [("Happened", "@seen"), ("Exact chance", "@chance")]
        plot.add_tools(HoverTool(renderers=[targets], tooltips=tips))
        return plot


class RarityAndPay(Trials):
    template = "rarity.html"
    table = table()

    dice = param.Integer(6, bounds=(6, 10))
    first: "param.Selector[str]" = param.Selector(default="A straight", objects=list(table))
    second: "param.Selector[str]" = param.Selector(default="Three pairs", objects=list(table))

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self.chart = PayChart()
        self.clear()

    @property
    def chances(self) -> dict[str, Fraction]:
        return chances(self.dice)

    @property
    def verdict(self) -> str:
        """Whether the rarer of the two compared is the one that pays more."""
        names = sorted((self.first, self.second), key=self.chances.__getitem__)
        rare, common = (self.table[name] for name in names)
        times = self.chances[common.name] / self.chances[rare.name]
        more = rare.pays - common.pays
        if times == 1:
            pay = f"yet one pays {abs(more):,} more" if more else "and pay the same"
            return f"They are equally rare, {pay}."
        pay = f"and pays {more:,} more" if more > 0 else f"yet pays {-more:,} less"
        rarer = numbers.number(times, 0 if times > 10 else 2)
        return f"“{rare.name}” is {rarer} times as rare, {pay if more else 'yet pays the same'}."

    @param.depends("dice", watch=True)
    def _new_dice(self) -> None:
        self.clear()

    def forget(self) -> None:
        super().forget()
        self.seen: Counter[str] = Counter()
        self.rolled: list[int] = []

    def attempt(self, times: int) -> None:
        # These rolls need no scoring, which is most of the cost of `simulate`.
        sides = len(RULES.sides)
        faces = (uniform(self.rng, times * self.dice) * sides).astype(np.uint8).reshape(times, -1)
        counts = np.stack([(faces == face).sum(1, np.uint8) for face in range(sides)], 1)
        self.seen.update({name: int(each.held(counts).sum()) for name, each in self.table.items()})
        self.rolled = sorted((faces[-1] + 1).tolist())

    @param.depends("first", "second", watch=True)
    def replot(self) -> None:
        self.chart.show(self.chances, self.seen, self.trials, (self.first, self.second))

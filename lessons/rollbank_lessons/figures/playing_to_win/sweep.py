"""The base of figures that try one setting after another, and chart how often each wins."""

from collections import Counter
from collections.abc import Sequence
from math import nan
from typing import Any, ClassVar

from bokeh.models import ColumnDataSource, DataRange1d, HoverTool
from bokeh.plotting import figure

from rollbank import Standings
from rollbank_lessons.figures.trials import Trials
from rollbank_lessons.kit import Chart, Colours, numbers


class SweepChart(Chart):
    """A dot with its error band for each setting tried. The y axis covers `shares` at least."""

    def __init__(self, title: str, x_label: str, y_label: str, shares: tuple[float, float]) -> None:
        super().__init__(title, x_label, y_label, 280)
        self.legend = {"Your tries": "observed", "Exact chance": "exact mark"}
        self._shares = shares

    def rows(self) -> Sequence[Sequence[object]]:
        columns = (self.data[name] for name in ("setting", "tries", "wins", "known"))
        return [
            [self.x_label, "Tries", "Wins", "Exact chance"],
            *(
                [*row, chance if known else None]
                for *row, known, chance in zip(*columns, self.data["exact"], strict=True)
            ),
        ]

    def build(self, source: ColumnDataSource, colours: Colours) -> figure:
        first, *_, last = self.data["setting"]
        plot = self.blank_plot(colours, True, x_range=(first - 1, last + 1))
        at = {"x": "setting", "source": source}
        column = {"width": 1, "top": 2, "bottom": -1, "line_color": None, **at}
        columns = plot.vbar(fill_color=colours.violet, fill_alpha="chosen", **column)
        plot.hspan(y=[0.5], color=colours.ink, line_dash="dashed")
        band = {"color": colours.observed, "alpha": 0.3, "line_width": 0, **at}
        bands = plot.vbar(width=0.5, top="high", bottom="low", **band)
        plot.step(y="exact", mode="center", color=colours.exact, width=1, **at)
        plot.vbar(width=1, top="exact", bottom="exact", color=colours.exact, line_width=3, **at)
        plot.scatter(y="observed", size=9, color=colours.observed, **at)
        least = plot.scatter([first, first], list(self._shares), alpha=0)
        plot.y_range = DataRange1d(renderers=[least, bands], range_padding=0.06)
        tips = [(self.x_label, "@setting"), ("Won", "@wins{0,0} of @tries{0,0}")]
        plot.add_tools(
            HoverTool(renderers=[columns], tooltips=[*tips, ("Exact chance", "@chance")])
        )
        return plot


class Sweep(Trials):
    """A subclass makes `chart`, and gives `setting`, `win`, `known` and `describe`."""

    settings: ClassVar[range]
    chart: SweepChart

    @property
    def setting(self) -> int:
        """The one that is being tried."""
        raise NotImplementedError

    def win(self, times: int) -> int:
        """Try the setting this many times, and count the wins."""
        raise NotImplementedError

    def known(self, setting: int) -> float | None:
        """A setting's exact chance, if the learner may see it yet."""
        raise NotImplementedError

    def describe(self) -> str:
        raise NotImplementedError

    def forget(self) -> None:
        super().forget()
        self.tries: Counter[int] = Counter()
        self.wins: Counter[int] = Counter()

    def attempt(self, times: int) -> None:
        self.wins[self.setting] += self.win(times)
        self.tries[self.setting] += times

    def replot(self) -> None:
        tallies = [(self.wins[each], self.tries[each]) for each in self.settings]
        bands = [
            Standings(("", ""), (wins, tries - wins)).interval() if tries else (nan, nan)
            for wins, tries in tallies
        ]
        exact = list(map(self.known, self.settings))
        data: dict[str, Sequence[Any]] = {
            "setting": self.settings,
            "chosen": [0.2 * (each == self.setting) for each in self.settings],
            "tries": [tries for _, tries in tallies],
            "wins": [wins for wins, _ in tallies],
            "observed": [wins / tries if tries else nan for wins, tries in tallies],
            "low": [low for low, _ in bands],
            "high": [high for _, high in bands],
            "known": [chance is not None for chance in exact],
            "exact": [nan if chance is None else chance for chance in exact],
            "chance": ["?" if chance is None else numbers.chance(chance) for chance in exact],
        }
        self.chart.update(data, self.describe())

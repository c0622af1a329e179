"""Bokeh charts in the site's theme, each with a text alternative, a table and a CSV file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from bokeh.models import (
    BasicTicker,
    ColumnDataSource,
    DataRange1d,
    FactorRange,
    HoverTool,
    NumeralTickFormatter,
)
from bokeh.plotting import figure
from markupsafe import Markup, escape
from panel.pane import Bokeh

from rollbank_lessons.kit import numbers, templates
from rollbank_lessons.kit.chart_foot import chart_foot, csv_name
from rollbank_lessons.kit.spreadsheet import to_csv
from rollbank_lessons.kit.surface import Frame


@dataclass(frozen=True)
class Colours:
    """The page's palette, light or dark, as the browser reads it from `tokens.css`."""

    ink: str
    muted: str
    line: str
    card: str
    observed: str
    exact: str
    green: str
    yellow: str
    red: str
    violet: str
    font: str


class Chart:
    """Make one an attribute of a Figure, and write `{{ it.chart }}` in the figure's template.

    A subclass gives `build`, and calls `update` when its numbers change. The plot is built once
    for each theme, and from then on only its data moves.
    """

    def __init__(self, title: str, x_label: str, y_label: str, height: int = 260) -> None:
        self.title, self.x_label, self.y_label, self.height = title, x_label, y_label, height
        self.description = ""
        self.legend: dict[str, str] = {}
        """Words, each with the name of its colour: `{"What you rolled": "observed"}`."""
        self.data: dict[str, list[Any]] = {}
        self.plot: figure | None = None
        self.place = 0
        self.table_open = False
        self._source: ColumnDataSource | None = None

    def build(self, source: ColumnDataSource, colours: Colours) -> figure:
        """Draw `source` on a `blank_plot`."""
        raise NotImplementedError

    def rows(self) -> Sequence[Sequence[object]]:
        """The numbers behind the chart, headings first, for its table and its CSV file."""
        return [list(self.data), *zip(*self.data.values(), strict=True)]

    def update(self, data: Mapping[str, Sequence[Any]], description: str) -> None:
        """Move the marks. `description` says in a sentence what the chart now shows."""
        self.description = description
        self.data = {name: list(column) for name, column in data.items()}
        if self._source is not None:
            self._source.data = dict(self.data)

    def draw(self, colours: Colours) -> None:
        self._source = ColumnDataSource(dict(self.data), syncable=False)
        self.plot = self.build(self._source, colours)
        for tool in self.plot.tools:
            if isinstance(tool, HoverTool) and isinstance(tool.tooltips, list):
                tool.update(tooltips=list(map(_tip_line, tool.tooltips)), show_arrow=False)
        self.frame.objects = [Bokeh(self.plot, sizing_mode="stretch_both", margin=0)]

    def blank_plot(self, colours: Colours, percent: bool = False, **options: Any) -> figure:
        """Labelled axes in the site's theme. `percent` shows the y axis's 0 to 1 as 0% to 100%."""
        plot = figure(
            tools="",
            toolbar_location=None,
            sizing_mode="stretch_both",
            background_fill_color=None,
            border_fill_color=None,
            outline_line_color=None,
            x_axis_label=self.x_label,
            y_axis_label=self.y_label,
            **options,
        )
        for axis in (*plot.xaxis, *plot.yaxis):
            axis.update(
                axis_line_color=colours.line,
                major_tick_line_color=None,
                minor_tick_line_color=None,
                major_label_text_color=colours.muted,
                major_label_text_font=colours.font,
                major_label_text_font_size="14px",
                axis_label_text_color=colours.ink,
                axis_label_text_font=colours.font,
                axis_label_text_font_size="14px",
                axis_label_text_font_style="bold",
            )
        plot.xgrid.visible = False
        plot.ygrid.grid_line_color = colours.line
        plot.yaxis.axis_line_color = None
        if percent:
            plot.yaxis.formatter = NumeralTickFormatter(format="0.[00]%")
            plot.yaxis.ticker = BasicTicker(desired_num_ticks=4)
        return plot

    @cached_property
    def frame(self) -> Frame:
        return Frame(sizing_mode="stretch_both", margin=0)

    @property
    def file_name(self) -> str:
        return csv_name(self.title)

    def csv(self) -> str:
        return to_csv(self.rows())

    @property
    def foot(self) -> Markup:
        rows = self.rows() if self.table_open else None
        return chart_foot(self.title, rows, "toggle_chart_table", "download_chart", self.place)

    def __html__(self) -> Markup:
        return templates.render("rollbank_lessons/kit/chart.html", chart=self)


def _tip_line(tip: tuple[str, str]) -> tuple[str, str]:
    """Bokeh writes labels in a pale blue that no style can reach, so they join their values."""
    label, value = tip
    plain = str(escape(label)).replace("@", "&#64;").replace("$", "&#36;")
    return "", f"{plain}: {value}" if label else value


class Frequencies(Chart):
    """How often each outcome has come up (bars) against its exact chance (marks)."""

    def __init__(self, title: str, x_label: str, height: int = 260, trials: str = "roll") -> None:
        super().__init__(title, x_label, f"Share of {trials}s", height)
        self.trials = trials
        self.legend = {"What happened": "observed", "Exact chance": "exact mark"}
        self.exact: dict[str, Fraction | float] = {}
        self.counts: dict[str, int] = {}

    def show(self, exact: Mapping[Any, Fraction | float], counts: Mapping[Any, int]) -> None:
        """Both map outcomes to numbers; `exact` sets their order."""
        label = {key: numbers.number(key) if isinstance(key, int) else str(key) for key in exact}
        changed = list(self.exact) != list(label.values())
        self.exact = {label[key]: chance for key, chance in exact.items()}
        self.counts = {label[key]: int(counts.get(key, 0)) for key in exact}
        total = sum(self.counts.values())
        shares = [count / (total or 1) for count in self.counts.values()]
        if changed and self.plot is not None:
            self.plot.x_range.update(factors=list(self.exact))
        data: dict[str, Sequence[Any]] = {
            "outcome": list(self.exact),
            "observed": shares,
            "exact": [float(chance) for chance in self.exact.values()],
            "seen": [f"{count:,} of {total:,}" for count in self.counts.values()],
            "chance": [numbers.chance(chance) for chance in self.exact.values()],
        }
        self.update(data, self._describe(total))

    def _describe(self, total: int) -> str:
        likeliest = max(self.exact, key=lambda outcome: self.exact[outcome])
        text = f"The likeliest result is {likeliest}: {numbers.percent(self.exact[likeliest])}."
        if total:
            seen = numbers.percent(self.counts[likeliest] / total)
            text += f" It came up in {seen} of {numbers.plural(total, self.trials)}."
        return text

    def rows(self) -> Sequence[Sequence[object]]:
        return [
            [self.x_label, "Count", "Observed share", "Exact chance"],
            *zip(
                self.exact,
                self.counts.values(),
                self.data["observed"],
                self.exact.values(),
                strict=True,
            ),
        ]

    def build(self, source: ColumnDataSource, colours: Colours) -> figure:
        plot = self.blank_plot(
            colours,
            percent=True,
            x_range=FactorRange(factors=list(self.exact)),
            y_range=DataRange1d(start=0),
        )
        bars = {"x": "outcome", "source": source}
        outlines = plot.vbar(
            top="exact",
            width=0.84,
            fill_color=colours.exact,
            fill_alpha=0.14,
            line_color=None,
            **bars,
        )
        plot.vbar(top="observed", width=0.56, fill_color=colours.observed, line_color=None, **bars)
        plot.vbar(
            top="exact",
            bottom="exact",
            width=0.84,
            line_color=colours.exact,
            line_width=3,
            line_join="round",
            **bars,
        )
        tips = [(self.x_label, "@outcome"), ("Happened", "@seen"), ("Exact chance", "@chance")]
        plot.add_tools(HoverTool(renderers=[outlines], tooltips=tips, mode="vline"))
        return plot

"""Bokeh charts in the site's theme, each with a text alternative, a table and a CSV file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
import param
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

from rollbank.wording.words import listed
from rollbank_lessons.kit import numbers, templates
from rollbank_lessons.kit.data_table import DataTable, Rows
from rollbank_lessons.kit.hiding import without_exact_sentences
from rollbank_lessons.kit.restyling import Restyler
from rollbank_lessons.kit.surface import Frame

_SHORTEST_ARRAY = 12
"""A shorter column is sent more quickly as a list."""


@dataclass(frozen=True)
class Colours:
    """The page's palette, light or dark, as CSS colours. `Chart.build` is given one.

    `ink` is for text, `muted` for lesser text, `line` for rules and `card` for the background.
    `observed` is the blue of what happened, and `exact` the orange of what was worked out.
    `font` is the name of the page's typeface.
    """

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


class Chart(DataTable):
    """A Bokeh plot in the site's theme, with a description, a table and a CSV file.

    Make one an attribute of a `Figure`, and write `{{ it.chart }}` in the figure's template.
    A subclass gives `build`. The plot is built when it nears the screen, and again if the theme
    changes. In between, `update` moves its marks.

    >>> class Totals(Chart):
    ...     def build(self, source, colours):
    ...         plot = self.blank_plot(colours)
    ...         plot.line("Turn", "Total", source=source, color=colours.observed)
    ...         return plot
    >>> chart = Totals("My score", "Turn", "Total")
    >>> chart.update({"Turn": [1, 2], "Total": [8, 21]}, "After two turns, the score is 21.")
    >>> chart.rows()
    [['Turn', 'Total'], (1, 8), (2, 21)]

    Args:
        title: The words above the chart, which also name its CSV file.
        x_label: The words under the horizontal axis.
        y_label: The words beside the vertical axis.
        height: The height of the plot, in pixels.
    """

    description = param.String(doc="What the chart shows, for those who can't see it.")
    data: dict[str, list[Any]] = param.Dict({}, doc="The columns of the marks.")  # type: ignore[assignment]
    least_text_size = param.Integer(0, doc="In pixels. A projector sets it, to enlarge the plot.")

    def __init__(self, title: str, x_label: str, y_label: str, height: int = 260) -> None:
        super().__init__(title, self.rows)
        self.x_label, self.y_label, self.height = x_label, y_label, height
        self.legend: dict[str, str] = {}
        """Words, each with the name of its colour: `{"What you rolled": "observed"}`."""
        self.plot: figure | None = None
        self._source: ColumnDataSource | None = None
        self._restyler: Restyler | None = None

    def build(self, source: ColumnDataSource, colours: Colours) -> figure:
        """Return a `blank_plot` with marks drawn from `source`, which holds `update`'s columns."""
        raise NotImplementedError

    def rows(self) -> Rows:
        """Return the numbers for the table and the CSV file, headings first."""
        return [list(self.data), *zip(*self.data.values(), strict=True)]

    def update(self, data: Mapping[str, Sequence[Any]], description: str) -> None:
        """Move the marks.

        Args:
            data: Columns of equal length, by name.
            description: A sentence that says what the chart shows, for those who can't see it.
        """
        columns = {name: list(column) for name, column in data.items()}
        self.param.update(data=columns, description=description)
        if self._source is not None:
            self._source.data = _to_send(self.data)

    def draw(self, colours: Colours) -> None:
        """Build the plot in these colours. The chart's figure calls this when the page asks."""
        self._source = ColumnDataSource(dict(self.data), syncable=False)
        self.plot = self.build(self._source, colours)  # It may read the columns, as plain lists.
        self._source.data = _to_send(self._source.data)
        for tool in self.plot.tools:
            if isinstance(tool, HoverTool) and isinstance(tool.tooltips, list):
                tool.update(tooltips=list(map(_tip_line, tool.tooltips)), show_arrow=False)
        self._restyler = Restyler(self.plot, colours.exact)
        if self.answer_hidden or self.least_text_size:
            self._restyle()
        self.frame.objects = [Bokeh(self.plot, sizing_mode="stretch_both", margin=0)]

    @param.depends("answer_hidden", "least_text_size", watch=True)
    def _restyle(self) -> None:
        if self._restyler is not None:
            self._restyler.apply(self.answer_hidden, self.least_text_size)

    @property
    def shown_description(self) -> str:
        """The description, without the exact answer while that is hidden."""
        if not self.answer_hidden:
            return self.description
        return f"{self.describe_observed()} The exact answer is hidden.".strip()

    def describe_observed(self) -> str:
        """Return the description without the exact answer.

        This drops each sentence that has "exact" or "expect" in it. Override it if that won't do.
        """
        return without_exact_sentences(self.description)

    def blank_plot(self, colours: Colours, percent: bool = False, **options: Any) -> figure:
        """Return a Bokeh figure with labelled axes in the site's theme, and no marks.

        Args:
            colours: The page's palette.
            percent: Whether to write the y axis's 0 to 1 as 0% to 100%.
            options: Further arguments for `bokeh.plotting.figure`, such as `x_range`.
        """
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
        """The Panel layout that holds the plot."""
        return Frame(sizing_mode="stretch_both", margin=0)

    def __html__(self) -> Markup:
        return templates.render("rollbank_lessons/kit/chart.html", chart=self)


def _to_send(data: Mapping[str, Any]) -> dict[str, Any]:
    return {name: _compact(column) for name, column in data.items()}


def _compact(column: Any) -> Any:
    """Bokeh sends an array of numbers in one piece, but encodes a list item by item."""
    kinds = set(map(type, column))
    if kinds == {list}:
        return list(map(_compact, column))
    if len(column) >= _SHORTEST_ARRAY and kinds <= {int, float}:
        return np.array(column, float)
    return column


def _tip_line(tip: tuple[str, str]) -> tuple[str, str]:
    """Bokeh writes labels in a pale blue that no style can reach, so they join their values."""
    label, value = tip
    plain = str(escape(label)).replace("@", "&#64;").replace("$", "&#36;")
    return "", f"{plain}: {value}" if label else value


class Frequencies(Chart):
    """Bars for how often each outcome has come up, against marks for its exact chance.

    >>> chart = Frequencies("One die", "Colour")
    >>> chart.show({"green": 0.75, "red": 0.25}, {"green": 8, "red": 2})
    >>> chart.description
    'The likeliest result is green: 75.0%. It came up in 80.0% of 10 rolls.'

    Args:
        title: The words above the chart, which also name its CSV file.
        x_label: What the outcomes are.
        height: The height of the plot, in pixels.
        trials: What one trial is called, such as "roll" or "turn".
    """

    exact_label = "Exact chance"
    """What the marks are called in the table and in the hover values."""

    def __init__(self, title: str, x_label: str, height: int = 260, trials: str = "roll") -> None:
        super().__init__(title, x_label, f"Share of {trials}s", height)
        self.trials = trials
        self.legend = {"What happened": "observed", "Exact chance": "exact mark"}
        self.exact: dict[str, Fraction | float] = {}
        self.counts: dict[str, int] = {}
        self.totals: dict[str, int] = {}

    def show(
        self,
        exact: Mapping[Any, Fraction | float],
        counts: Mapping[Any, int],
        totals: Mapping[Any, int] | None = None,
    ) -> None:
        """Set the bars and the marks.

        Args:
            exact: Each outcome's chance, from 0 to 1, in the order of the bars.
            counts: How many times each outcome has come up. One that is missing counts as 0.
            totals: How many trials each bar is a share of, if not the sum of the counts.
        """
        labels = {key: numbers.number(key) if type(key) is int else str(key) for key in exact}
        if self.plot is not None:
            self.plot.xaxis.axis_label = self.x_label
            self.plot.x_range.update(factors=list(labels.values()))
        self.exact = {label: exact[key] for key, label in labels.items()}
        self.counts = {label: int(counts.get(key, 0)) for key, label in labels.items()}
        if totals is None:
            totals = dict.fromkeys(exact, sum(self.counts.values()))
        self.totals = {label: totals.get(key, 0) for key, label in labels.items()}
        data: dict[str, Sequence[Any]] = {
            "outcome": list(self.exact),
            "observed": [self.share(label) or 0.0 for label in self.exact],
            "exact": [float(chance) for chance in self.exact.values()],
            "seen": [f"{self.counts[label]:,} of {self.totals[label]:,}" for label in self.exact],
            "chance": [numbers.chance(chance) for chance in self.exact.values()],
        }
        self.update(data, self.describe())

    def share(self, label: str) -> float | None:
        """Return the height of the bar with this label, or None before any trial."""
        return self.counts[label] / self.totals[label] if self.totals[label] else None

    def describe(self) -> str:
        """Return the chart's description, for those who can't see it."""
        highest = max(self.exact.values())
        likeliest = [label for label, chance in self.exact.items() if chance == highest]
        first, chance = likeliest[0], numbers.percent(highest)
        seen = numbers.percent(self.share(first) or 0)
        trials = numbers.plural(self.totals[first], self.trials)
        if len(likeliest) == 1:
            exact = f"The likeliest result is {first}: {chance}."
            observed = f"It came up in {seen} of {trials}."
        else:
            exact = f"The likeliest results are {listed(likeliest)}: {chance} each."
            observed = f"The first of them came up in {seen} of {trials}."
        return f"{exact} {observed}" if self.totals[first] else exact

    def describe_observed(self) -> str:
        tried = [label for label in self.exact if self.totals[label]]
        if not tried:
            return "There are no results yet."
        shares = (f"{label}: {numbers.percent(self.share(label) or 0)}" for label in tried)
        return f"What happened. {'; '.join(shares)}."

    def rows(self) -> Rows:
        """Return each outcome with its count, its share and its exact chance, headings first."""
        return [
            (self.x_label, "Count", "Observed share", self.exact_label),
            *((bar, self.counts[bar], self.share(bar), self.exact[bar]) for bar in self.exact),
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
        tips = [(self.x_label, "@outcome"), ("Happened", "@seen"), (self.exact_label, "@chance")]
        plot.add_tools(HoverTool(renderers=[outlines], tooltips=tips, mode="vline"))
        return plot

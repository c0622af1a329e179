"""Whole games between two bots, with an error band that narrows as they play."""

from collections.abc import Callable, Iterator, Sequence
from math import isnan
from typing import Any

import param
from bokeh.models import ColumnDataSource, HoverTool, NumeralTickFormatter
from bokeh.plotting import figure
from markupsafe import Markup

from rollbank import Bot, Custom, RuleError, Standings, Threshold, as_bot, beats, ladder_for, race
from rollbank_lessons.figures.strategy_lab.guard import Guard
from rollbank_lessons.figures.strategy_lab.spreads import HIGHEST, RULES
from rollbank_lessons.figures.trials import stop_buttons
from rollbank_lessons.kit import Chart, Colours, Figure, action
from rollbank_lessons.kit.numbers import percent

MOST_GAMES = 10_000
MARK_EVERY = 1.06
"""The chart gains a point whenever the number of games has grown by this factor."""


class Band(Chart):
    def __init__(self) -> None:
        super().__init__("Share of games won", "Games played", "Share won", 280)
        self.legend = {"So far, with its error band": "observed", "Exact": "exact mark"}

    def show(self, history: Sequence[Standings], exact: float | None) -> None:
        bands = [standings.interval() for standings in history]
        data: dict[str, Sequence[Any]] = {
            "games": [standings.games for standings in history],
            "share": [standings.share() for standings in history],
            "low": [low for low, _ in bands],
            "high": [high for _, high in bands],
            "exact": [float("nan") if exact is None else exact] * len(history),
        }
        said = repr(history[-1]).splitlines()[0] if history else "No games have been played yet"
        self.update(data, f"{said}.")

    def rows(self) -> Sequence[Sequence[object]]:
        return [
            ["Games", "Share won", "Band from", "Band to", "Exact chance"],
            *(
                [*row, "" if isnan(exact) else exact]
                for *row, exact in zip(*self.data.values(), strict=True)
            ),
        ]

    def build(self, source: ColumnDataSource, colours: Colours) -> figure:
        plot = self.blank_plot(
            colours, True, x_axis_type="log", x_range=(0.9, 1.5 * MOST_GAMES), y_range=(-0.03, 1.03)
        )
        plot.xaxis.formatter = NumeralTickFormatter(format="0a")
        plot.yaxis.ticker = [0, 0.25, 0.5, 0.75, 1]
        plot.varea("games", "low", "high", source=source, color=colours.observed, alpha=0.22)
        plot.hspan(y=[0.5], color=colours.ink, line_dash="dashed")
        plot.line("games", "exact", source=source, color=colours.exact, width=3)
        plot.line("games", "share", source=source, color=colours.observed, width=2.5)
        dots = plot.scatter("games", "share", source=source, color=colours.observed, size=3)
        tips = [("Games", "@games"), ("Won", "@share{0.0%}"), ("Band", "@low{0%} to @high{0%}")]
        plot.add_tools(HoverTool(renderers=[dots], tooltips=tips, mode="vline"))
        return plot


class Contest(Figure):
    """A subclass says who plays, and includes `contest.html` in its template."""

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self.chart = Band()
        self.clear()

    @property
    def bots(self) -> tuple[Bot, Bot]:
        raise NotImplementedError

    @property
    def names(self) -> tuple[str, str]:
        return self.bots[0].name, self.bots[1].name

    @property
    def can_play(self) -> bool:
        return not (self.busy or self.fault) and self.games < MOST_GAMES

    @property
    def stop_buttons(self) -> Markup:
        return stop_buttons(self.busy, bool(self.games or self.fault))

    @property
    def games(self) -> int:
        return self.standings.games if self.standings else 0

    @property
    def better(self) -> str:
        """Who the games show to be better: nobody, while the band holds 50%."""
        low, high = self.standings.interval() if self.standings else (0, 1)
        return self.names[0] if low > 0.5 else self.names[1] if high < 0.5 else ""

    @action
    def clear(self) -> None:
        self.stop()
        self.standings: Standings | None = None
        self.exact: float | None = None
        self.fault = ""
        self._history: list[Standings] = []
        self._race: Iterator[Standings] | None = None
        self._plot()

    @action
    def play(self, games: int) -> None:
        self.stream(self._playing(min(games, MOST_GAMES - self.games)))

    @action
    def work(self) -> None:
        super().work()
        self._plot()

    @action
    def reveal(self) -> None:
        self.exact = beats(RULES, *self.bots)
        self._plot()

    def _playing(self, games: int) -> Iterator[None]:
        self._race = self._race or race(RULES, self.bots, MOST_GAMES, self.rng.getrandbits(30))
        try:
            for _ in range(games):
                self.standings = next(self._race)
                if not self._history or self.games >= self._history[-1].games * MARK_EVERY:
                    self._history.append(self.standings)
                yield
        except RuleError as error:
            self.fault = str(error)

    def _plot(self) -> None:
        marks = [mark for mark in self._history if mark != self.standings]
        self.chart.show([*marks, self.standings] if self.standings else [], self.exact)

    @property
    def band(self) -> str:
        return " to ".join(map(percent, self.standings.interval())) if self.standings else ""


class Tournament(Contest):
    """Two totals to bank at."""

    template = "tournament.html"
    highest = HIGHEST

    violet = param.Integer(27, bounds=(1, HIGHEST))
    green = param.Integer(17, bounds=(1, HIGHEST))

    @property
    def bots(self) -> tuple[Bot, Bot]:
        return Threshold(self.violet), Threshold(self.green)

    @property
    def names(self) -> tuple[str, str]:
        return "Violet", "Green"

    @param.depends("violet", "green", watch=True)
    def _start_afresh(self) -> None:
        self.clear()


class Arena(Contest):
    """The learner's own function against the ladder."""

    template = "arena.html"
    ladder = ladder_for(RULES)

    rival: Any = param.Selector(objects=[bot.slug for bot in ladder], default="one-ahead")

    def __init__(self, bot: Callable[..., object], **params: Any) -> None:
        self._guard = Guard(bot)
        self._bot = Custom(self._guard.decide) if callable(bot) else as_bot(bot)
        self.record: dict[str, tuple[float, str]] = {}
        """For each rival met, the share of games won and who was shown to be better."""
        super().__init__(**params)
        self.chart.legend.pop("Exact")

    @property
    def bots(self) -> tuple[Bot, Bot]:
        return self._bot, as_bot(self.rival)

    @param.depends("rival", watch=True)
    def _start_afresh(self) -> None:
        self.clear()

    @action
    def work(self) -> None:
        with self._guard.watching():
            super().work()
        if self.standings:
            self.record[self.rival] = self.standings.share(), self.better

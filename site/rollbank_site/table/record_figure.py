"""The record, as a chart of one person's games."""

from collections.abc import Sequence
from itertools import count

import param
from bokeh.models import BasicTicker, ColumnDataSource, HoverTool, Range1d
from bokeh.plotting import figure

from rollbank import Rules
from rollbank.habits import Habit, habits_in
from rollbank.wording.numbers import percent
from rollbank_lessons.kit import Chart, Colours, Figure, action
from rollbank_site.table import links, record
from rollbank_site.table.habit_history import HabitHistory, histories, with_habits
from rollbank_site.table.rule_book import RuleBook


class RecordChart(Chart):
    def __init__(self) -> None:
        super().__init__("Good decisions, game by game", "Game", "Good decisions", 220)
        self.legend = {
            "Each game": "observed",
            f"The last {record.STRETCH} together": "violet mark",
        }

    def show(self, entries: Sequence[record.Entry]) -> None:
        games = {number: entry for number, entry in enumerate(entries, 1) if entry.decisions}
        graded = list(games.values())
        recent = [graded[max(0, n + 1 - record.STRETCH) : n + 1] for n in range(len(graded))]
        data: dict[str, Sequence[object]] = {
            "Game": list(games),
            "Result": ["won" if entry.won else "lost" for entry in graded],
            "Decisions": [entry.decisions for entry in graded],
            "Good": [record.share_good([entry]) for entry in graded],
            "Recently": [record.share_good(stretch) for stretch in recent],
            "Cost": [percent(entry.given_up / entry.decisions, 2) for entry in graded],
        }
        self.update(data, record.trend(entries))
        if self.plot is not None:
            self.plot.x_range.update(end=self._span().end)

    def _span(self) -> Range1d:
        return Range1d(0.4, max([10, *self.data["Game"]]) + 0.6)

    def rows(self) -> Sequence[Sequence[object]]:
        headings = ["Game", "Result", "Decisions", "Share good", "Recent share", "Cost a decision"]
        return [headings, *super().rows()[1:]]

    def build(self, source: ColumnDataSource, colours: Colours) -> figure:
        plot = self.blank_plot(
            colours, percent=True, x_range=self._span(), y_range=Range1d(0, 1.03)
        )
        plot.xaxis.ticker = BasicTicker(min_interval=1)
        bars = plot.vbar("Game", 0.6, "Good", source=source, color=colours.observed, alpha=0.75)
        plot.line("Game", "Recently", source=source, color=colours.violet, line_width=4)
        tips = [("Game", "@Game, @Result"), ("Good", "@Good{0%} of @Decisions decisions")]
        plot.add_tools(HoverTool(renderers=[bars], tooltips=tips, mode="vline"))
        return plot


def _is_daily(entry: record.Entry) -> bool:
    return isinstance(entry, record.FullEntry) and entry.daily is not None


class RecordFigure(Figure):
    """Shows one person's record under one set of rules. It opens on the first of `people`."""

    template = "templates/record.html"

    entries = param.List(item_type=record.Entry, doc="The whole record, oldest first.")
    who = param.Integer(0, doc="The place in `people` of the person who is shown.")

    def __init__(self) -> None:
        super().__init__()
        self.chart = RecordChart()
        self.book = self.visit.shared(RuleBook)
        self._load()
        record.FORMAT.watch(self.visit.store, self._load)

    def _load(self) -> None:
        self.param.update(entries=record.load(self.visit.store), who=0)

    @property
    def people(self) -> list[tuple[Rules, str]]:
        """Each pair of rules and a name that is in the record, the latest first.

        Daily games count last, since they are played as "You" and would hide a named person.
        """
        latest_first = self.entries[::-1]
        ordered = sorted(latest_first, key=_is_daily)
        return list(dict.fromkeys((entry.filed_under, entry.name) for entry in ordered))

    @property
    def labels(self) -> list[str]:
        """What each of `people` is called. House rules with no name are numbered, oldest first."""
        titles: dict[Rules, str] = {}
        unnamed = count(1)
        for rules in dict.fromkeys(entry.filed_under for entry in self.entries):
            if not rules.changes():
                titles[rules] = rules.title
            elif name := self.book.name_at_any_target(rules):
                titles[rules] = f"{rules.title} ({name})"
            else:
                titles[rules] = f"{rules.title} (house rules {next(unnamed)})"
        return [f"{name}, in {titles[rules]}" for rules, name in self.people]

    @property
    def rules(self) -> Rules:
        """The rules of the games that are shown."""
        return self.people[self.who][0]

    @property
    def games(self) -> list[record.Entry]:
        return record.games_under(self.entries, *self.people[self.who]) if self.entries else []

    @property
    def habits(self) -> list[HabitHistory]:
        return histories(self.games)

    @property
    def games_with_habits(self) -> int:
        return len(with_habits(self.games))

    @property
    def older_games(self) -> int:
        """How many of the games were recorded without their habits."""
        return sum(not isinstance(entry, record.FullEntry) for entry in self.games)

    def drills_link(self, habit: Habit) -> str:
        """Return the address of drills on `habit` under the rules shown, or "" if it has none."""
        rules = self.rules
        return links.drills_link(self.visit.root, rules, habit) if habit in habits_in(rules) else ""

    @action
    def choose(self, fields: dict[str, str]) -> None:
        if int(fields["who"]) in range(len(self.people)):
            self.who = int(fields["who"])

    @param.depends("entries", "who", watch=True)
    def _update_chart(self) -> None:
        if self.entries:
            self.chart.show(self.games)

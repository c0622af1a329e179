"""How often a lead survives a rival's last turn."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import isnan, nan
from typing import Any

import param
from bokeh.models import ColumnDataSource, HoverTool
from bokeh.plotting import figure

from rollbank import AimFor, TossUp, best_chance, simulate_turns
from rollbank_lessons.figures.trials import Trials
from rollbank_lessons.kit import Chart, Colours, numbers

RULES = TossUp()
LEADS = range(1, 51)


@cache
def holds(lead: int) -> float:
    """A tie goes to the leader, so the rival needs one point more."""
    return 1 - best_chance(RULES, lead + 1)


class Staircase(Chart):
    def __init__(self) -> None:
        super().__init__(
            "How often a lead holds", "Your lead, in points", "Games that you win", 280
        )
        self.legend = {"Your tries": "observed", "Exact chance": "exact mark"}

    def rows(self) -> Sequence[Sequence[object]]:
        columns = [self.data[name] for name in ("lead", "tries", "held")]
        columns.append(["" if isnan(chance) else chance for chance in self.data["exact"]])
        return [["Lead", "Tries", "Held", "Exact chance"], *zip(*columns, strict=True)]

    def build(self, source: ColumnDataSource, colours: Colours) -> figure:
        plot = self.blank_plot(colours, True, x_range=(0, LEADS.stop), y_range=(-0.03, 1.03))
        plot.yaxis.ticker = [0, 0.25, 0.5, 0.75, 1]
        bars = {"x": "lead", "width": 1, "source": source, "line_color": None}
        plot.vbar(top="chosen", fill_color=colours.violet, alpha=0.3, **bars)
        reach = plot.vbar(top="exact", fill_color=colours.exact, alpha=0.14, **bars)
        plot.step("lead", "exact", mode="center", source=source, color=colours.exact, width=3)
        plot.scatter("lead", "observed", source=source, size=10, color=colours.observed)
        tips = [("Lead", "@lead"), ("Held", "@held of @tries"), ("Exact chance", "@chance")]
        plot.add_tools(HoverTool(renderers=[reach], tooltips=tips, mode="vline"))
        return plot


class Lead(Trials):
    template = "lead.html"
    verb, presses = "Chase", (100, 2000)
    leads = LEADS

    lead = param.Integer(8, bounds=(LEADS[0], LEADS[-1]))
    revealed = param.Boolean(False, doc="Whether the exact chances are shown.")

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self.chart = Staircase()
        self.clear()

    @property
    def exact(self) -> float:
        return holds(self.lead)

    def forget(self) -> None:
        super().forget()
        self.tries: Counter[int] = Counter()
        self.held: Counter[int] = Counter()
        self.latest: int | None = None

    def attempt(self, times: int) -> None:
        made = simulate_turns(RULES, AimFor(self.lead + 1), times, self.rng.getrandbits(32))
        self.tries[self.lead] += times
        self.held[self.lead] += int((made <= self.lead).sum())
        self.latest = int(made[0]) if times == 1 else None

    @param.depends("lead", "revealed", watch=True)
    def _move(self) -> None:
        self.latest = None
        self.replot()

    def replot(self) -> None:
        data: dict[str, Sequence[Any]] = {
            "lead": LEADS,
            "chosen": [int(lead == self.lead) for lead in LEADS],
            "tries": [self.tries[lead] for lead in LEADS],
            "held": [self.held[lead] for lead in LEADS],
            "observed": [self.held[n] / self.tries[n] if self.tries[n] else nan for n in LEADS],
            "exact": [holds(lead) if self.revealed else nan for lead in LEADS],
            "chance": [numbers.chance(holds(lead)) if self.revealed else "?" for lead in LEADS],
        }
        said = f"A lead of {self.lead} held in {self.held[self.lead]:,} of "
        said += f"{numbers.plural(self.tries[self.lead], 'try', 'tries')}."
        if self.revealed:
            said += " The exact chance climbs like stairs, in a jump before each ten."
        self.chart.update(data, said)

"""How often a lead survives a rival's last turn."""

from functools import cache
from typing import Any

import param

from rollbank import AimFor, TossUp, best_chance, simulate_turns
from rollbank_lessons.figures.playing_to_win.sweep import Sweep, SweepChart
from rollbank_lessons.kit import numbers

RULES = TossUp()
LEADS = range(1, 51)


@cache
def holds(lead: int) -> float:
    """A tie goes to the leader, so the rival needs one point more."""
    return 1 - best_chance(RULES, lead + 1)


class Lead(Sweep):
    template = "lead.html"
    verb, presses = "Chase", (100, 2000)
    settings = LEADS

    lead = param.Integer(8, bounds=(LEADS[0], LEADS[-1]))
    revealed = param.Boolean(False, doc="Whether the exact chances are shown.")

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self.chart = SweepChart("How often a lead holds", "Your lead", "Games that you win", (0, 1))
        self.clear()

    @property
    def setting(self) -> int:
        return self.lead

    def known(self, setting: int) -> float | None:
        return holds(setting) if self.revealed else None

    def forget(self) -> None:
        super().forget()
        self.latest: int | None = None

    def win(self, times: int) -> int:
        made = simulate_turns(RULES, AimFor(self.lead + 1), times, self.rng.getrandbits(32))
        self.latest = int(made[0]) if times == 1 else None
        return int((made <= self.lead).sum())

    @param.depends("lead", "revealed", watch=True)
    def _move(self) -> None:
        self.latest = None
        self.replot()

    def describe(self) -> str:
        said = f"A lead of {self.lead} held in {self.wins[self.lead]:,} of "
        said += f"{numbers.plural(self.tries[self.lead], 'try', 'tries')}."
        if self.revealed:
            said += " The exact chance climbs like stairs, in a jump before each ten."
        return said

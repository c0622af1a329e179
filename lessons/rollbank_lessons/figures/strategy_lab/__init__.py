"""The figures of "The strategy lab": spread, tournaments and their error."""

from rollbank_lessons.figures.strategy_lab.forty import FortyTournaments
from rollbank_lessons.figures.strategy_lab.spreads import TwoStrategies
from rollbank_lessons.figures.strategy_lab.tournament import Arena, Tournament

__all__ = ["Arena", "FortyTournaments", "Tournament", "TwoStrategies"]

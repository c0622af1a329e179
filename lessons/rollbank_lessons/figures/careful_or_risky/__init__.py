"""The figures of "Careful or risky?"."""

from rollbank_lessons.figures.careful_or_risky.chance_line import ChanceLine
from rollbank_lessons.figures.careful_or_risky.hundred_rolls import HundredRolls, bust_experiment
from rollbank_lessons.figures.careful_or_risky.races import HundredRaces, Race

__all__ = ["ChanceLine", "HundredRaces", "HundredRolls", "Race", "bust_experiment"]

"""The figures of "A turn of Greed"."""

from rollbank_lessons.figures.a_turn_of_greed.disputes import Disputes
from rollbank_lessons.figures.a_turn_of_greed.growing import growing_experiment
from rollbank_lessons.figures.a_turn_of_greed.stories import (
    bust_and_all_ten,
    grow_a_set,
    last_licks,
)

__all__ = ["Disputes", "bust_and_all_ten", "grow_a_set", "growing_experiment", "last_licks"]

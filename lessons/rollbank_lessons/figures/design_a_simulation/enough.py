"""Thirty people run the simulation of the six prizes, with more and more trials each."""

from fractions import Fraction
from math import comb

import numpy as np

from rollbank.randomness import uniform
from rollbank_lessons.figures.design_a_simulation.prizes import BOXES, PRIZES, chance_of_all_prizes
from rollbank_lessons.figures.one_die.crowd import Crowd, Samples

EXACT = chance_of_all_prizes(BOXES)
MARGIN = Fraction(5, 100)
"""An estimate is close if it is no further than this from the exact probability."""


def is_close(successes: int, trials: int) -> bool:
    """Whether this many `successes` in this many `trials` give a close estimate."""
    return abs(Fraction(successes, trials) - EXACT) <= MARGIN


def chance_of_close(trials: int) -> float:
    """Return the probability that a simulation of this many `trials`, up to 1,000, is close.

    >>> round(chance_of_close(10), 2)
    0.26
    """
    chance = float(EXACT)
    return sum(
        comb(trials, successes) * chance**successes * (1 - chance) ** (trials - successes)
        for successes in range(trials + 1)
        if is_close(successes, trials)
    )


class EnoughTrials(Crowd):
    template = "enough.html"
    sizes = (10, 100, 1000)

    def new_chart(self) -> Samples:
        return Samples(
            "Everyone's estimate", self.sizes, EXACT, "Trials", "Successes", margin=MARGIN
        )

    def count_hits(self, size: int, people: int) -> list[int]:
        draws = uniform(self.rng, people * size * BOXES).reshape(people, size, BOXES)
        boxes = 1 + (draws * len(PRIZES)).astype(np.uint8)
        has_all = np.all([(boxes == face).any(axis=2) for face in PRIZES], axis=0)
        return list(has_all.sum(axis=1).tolist())

    @property
    def close(self) -> int:
        """How many people's estimates were close, in the latest round."""
        return sum(is_close(successes, self.size) for successes in self.hits[self.size])

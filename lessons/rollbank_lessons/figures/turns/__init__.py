"""Turns of either game, played by hand: guided with scripted dice, or free with real ones."""

from rollbank_lessons.figures.turns.guide import Beat, Guide
from rollbank_lessons.figures.turns.practice import Practice

__all__ = ["Beat", "Guide", "Practice"]

"""The figures of "One die, many rolls"."""

from rollbank_lessons.figures.one_die.crowd import Crowd
from rollbank_lessons.figures.one_die.designer import DieDesigner, MysteryDie
from rollbank_lessons.figures.one_die.settling import Settling

__all__ = ["Crowd", "DieDesigner", "MysteryDie", "Settling"]

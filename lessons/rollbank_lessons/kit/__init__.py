"""What every live figure is made of: state, a template, actions, dice and charts."""

from rollbank_lessons.kit.chart import Chart, Colours, Frequencies
from rollbank_lessons.kit.dice import die
from rollbank_lessons.kit.figure import REDRAW, Figure, Upload, action
from rollbank_lessons.kit.store import Store
from rollbank_lessons.kit.visit import Visit

__all__ = [
    "REDRAW",
    "Chart",
    "Colours",
    "Figure",
    "Frequencies",
    "Store",
    "Upload",
    "Visit",
    "action",
    "die",
]

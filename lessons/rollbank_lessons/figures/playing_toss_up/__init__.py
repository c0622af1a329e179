"""The figures of "Playing Toss Up"."""

from rollbank_lessons.figures.playing_toss_up.greens import greens_experiment
from rollbank_lessons.figures.playing_toss_up.one_die import OneDie
from rollbank_lessons.figures.playing_toss_up.starter import Starter
from rollbank_lessons.figures.playing_toss_up.stories import final_round, first_turns

__all__ = ["OneDie", "Starter", "final_round", "first_turns", "greens_experiment"]

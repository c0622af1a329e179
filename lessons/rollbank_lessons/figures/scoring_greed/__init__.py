"""The figures of "Scoring Greed"."""

from rollbank_lessons.figures.scoring_greed.points import PointsExperiment
from rollbank_lessons.figures.scoring_greed.scorer import Scorer
from rollbank_lessons.figures.scoring_greed.set_table import SetTable
from rollbank_lessons.figures.scoring_greed.trainer import Trainer

__all__ = ["PointsExperiment", "Scorer", "SetTable", "Trainer"]

"""Predictions, quizzes and exercises, and the record of how a learner answered them."""

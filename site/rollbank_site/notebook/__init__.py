"""Lessons as live notebooks: their cells, the contents page and the learner's records."""

"""Worksheets whose questions follow from a seed, and whose answers come from the engine."""

"""Pupils' tallies, pooled and charted."""

"""Exact strategy, for any game that follows the turn protocol. Points count in `rules.step`s."""

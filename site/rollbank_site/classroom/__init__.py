"""The pages that a teacher projects: the whole-class game, and the class's pooled data."""

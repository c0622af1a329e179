"""The lessons, and the rollers, charts and quizzes that they use."""

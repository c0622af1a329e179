"""Pages to look things up in: a rules card for each game, and the glossary."""

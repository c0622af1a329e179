"""Toss Up for a whole class, on one large display."""

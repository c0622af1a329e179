"""The live figures of the course: one subpackage a lesson, and what they share."""

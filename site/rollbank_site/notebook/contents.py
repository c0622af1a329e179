from collections.abc import Sequence

from rollbank_site.notebook.lesson import Lesson
from rollbank_site.page import Page


class Contents(Page):
    path = "lessons/"
    title = menu = "Lessons"
    summary = "A course in probability, from a first roll to perfect play."
    template = "contents.html"

    def __init__(self, lessons: Sequence[Lesson]) -> None:
        self.lessons = lessons

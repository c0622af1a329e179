"""A learner's predictions and answers on one page, to hand in."""

from collections.abc import Iterator, Sequence
from datetime import date

import param

from rollbank_lessons.kit import Figure, Visit, action, templates
from rollbank_lessons.kit.files import file_name
from rollbank_lessons.learning.progress import PROGRESS, Progress, load
from rollbank_site.notebook.lesson import Lesson
from rollbank_site.page import Live, Page

EVERY_LESSON = "*"


class Summary(Figure):
    """It is made from the saved records alone, so no lesson has to run."""

    template = "summary.html"
    pupil = param.String(doc="The learner's name, for the top of the page and the file's name.")
    chosen = param.String(EVERY_LESSON, doc="The slug of the lesson to show, or `EVERY_LESSON`.")

    def __init__(self, lessons: Sequence[Lesson]) -> None:
        super().__init__()
        self.pupil = self.visit.store.learner
        self.titles = {each.slug: f"Lesson {each.number}: {each.title}" for each in lessons}
        for slug in PROGRESS.keys(self.visit.store):  # A lesson may have left the site.
            self.titles.setdefault(slug, slug.replace("-", " ").capitalize())
        self.today = "" if self.visit.still else date.today().isoformat()
        if self.visit.query.get("lesson") in self.titles:
            self.chosen = self.visit.query["lesson"]
        self._recall()
        for slug in self.titles:
            PROGRESS.watch(self.visit.store, self._recall, slug)

    @property
    def shown(self) -> dict[str, Progress]:
        """The records to print, by slug."""
        return {
            slug: record
            for slug, record in self.records.items()
            if self.chosen in (slug, EVERY_LESSON)
        }

    @action
    def save(self) -> None:
        page = templates.render("rollbank_site/course/summary_file.html", it=self)
        self.download(file_name("answers", self.pupil, "html"), str(page), "text/html")

    def _recall(self) -> None:
        loaded = {slug: load(self.visit.store, slug) for slug in self.titles}
        self.records = {slug: record for slug, record in loaded.items() if record.begun}
        self.redraw()


class SummaryPage(Page):
    path = "summary/"
    title = "My predictions and answers"
    summary = "Your predictions and answers on one page, to print or download."
    template = "summary_page.html"
    scripts = ("rollbank_site/course/print.js",)

    def __init__(self, lessons: Sequence[Lesson]) -> None:
        self.lessons = lessons

    def open(self, visit: Visit) -> Iterator[tuple[str, Live]]:
        yield "summary", Summary(self.lessons)

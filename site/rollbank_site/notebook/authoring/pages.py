"""The course's pages as the host writes them out, prose and all."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from rollbank_lessons.kit import Visit, templates
from rollbank_lessons.learning.predict import Predict, Reveal
from rollbank_lessons.learning.quiz import Quiz
from rollbank_site.notebook.authoring import course
from rollbank_site.notebook.authoring.myst import LessonError
from rollbank_site.notebook.authoring.prose import Writer, highlighted
from rollbank_site.notebook.authoring.reader import Document, Prose
from rollbank_site.notebook.authoring.rehearsal import Rehearsal
from rollbank_site.notebook.cell import editing_allowed
from rollbank_site.notebook.contents import Contents
from rollbank_site.notebook.lesson import BUNDLE, Cell, Lesson, bundle
from rollbank_site.notebook.page import NotebookPage
from rollbank_site.page import Page, Place

_TEMPLATES = "rollbank_site/notebook/authoring/"


class LessonPage(NotebookPage):
    def __init__(self, document: Document, lessons: Sequence[Lesson] = ()) -> None:
        super().__init__(document.lesson)
        self.document = document
        place = lessons.index(self.lesson) if self.lesson in lessons else 0
        self.previous = lessons[place - 1] if place else None
        self.next = lessons[place + 1] if place + 1 < len(lessons) else None

    def body(self, visit: Visit, place: Place) -> Markup:
        return templates.render(
            f"{_TEMPLATES}lesson.html",
            page=self,
            lesson=self.lesson,
            root=visit.root,
            blocks=list(self._blocks(visit, place)),
            built=visit.still,
            editing=editing_allowed(),
        )

    def _blocks(self, visit: Visit, place: Place) -> Iterator[Markup]:
        run = Rehearsal(self.document, visit)
        writer = Writer(self.document, visit.root, run.evaluate)
        for block in self.document.blocks:
            if isinstance(block, Prose):
                yield writer.html(block.tokens)
            else:
                yield self._cell(block, run, visit, place)

    def _cell(self, cell: Cell, run: Rehearsal, visit: Visit, place: Place) -> Markup:
        output = run.output(cell)
        if cell.look == "set-up":
            return Markup()
        try:
            live = run.live(cell, output)
            slot = place(cell.key, live) if live else ""
        except Exception as error:
            cause = f"this cell's output can't be drawn. {type(error).__name__}: {error}"
            raise LessonError(self.document.file, cell.line, cause) from error
        return templates.render(
            f"{_TEMPLATES}code.html",
            cell=cell,
            code=highlighted(cell.source),
            count=run.kernel.count if cell.source else " ",
            slot=slot,
            spoils=isinstance(live, Predict | Reveal | Quiz),
            output=output.html() if cell.shows else "",
            built=visit.still,
            editing=editing_allowed(),
        )

    def fingerprint(self) -> bytes:
        return self.document.text.encode()


class BundlingContents(Contents):
    def bundled(self) -> dict[str, bytes]:
        return {BUNDLE: bundle(self.lessons)}


def host_pages() -> list[Page]:
    documents = course.documents()
    lessons = [document.lesson for document in documents]
    return [BundlingContents(lessons), *(LessonPage(each, lessons) for each in documents)]

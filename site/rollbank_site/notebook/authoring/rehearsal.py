"""Runs a lesson on the host, where any fault stops the build with its file and line."""

from rollbank_lessons.kit import Visit
from rollbank_site.notebook.authoring.myst import LessonError
from rollbank_site.notebook.authoring.reader import Document
from rollbank_site.notebook.kernel import file_of
from rollbank_site.notebook.lesson import Cell
from rollbank_site.notebook.output import Output
from rollbank_site.notebook.running import Run


class Rehearsal(Run):
    def __init__(self, document: Document, visit: Visit) -> None:
        super().__init__(visit)
        self._document = document

    def output(self, cell: Cell) -> Output:
        output = super().output(cell)
        if (fault := output.fault) and not cell.may_fail:
            cells = {file_of(each.key): each for each in self._document.lesson.cells}
            line = cells[fault.file].line + fault.line - 1 if fault.file in cells else cell.line
            raise LessonError(self._document.file, line, fault.detail or fault.plain)
        return output

    def evaluate(self, expression: str, line: int) -> object:
        try:
            return eval(expression.strip(), self.kernel.namespace)
        except (Exception, SystemExit) as error:
            cause = f"{{eval}}`{expression}` failed. {type(error).__name__}: {error}"
            raise LessonError(self._document.file, line, cause) from error

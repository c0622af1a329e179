"""The base of figures that draw their data without a `Chart`, and still offer it as CSV."""

from collections.abc import Sequence
from typing import ClassVar

from markupsafe import Markup

from rollbank_lessons.kit import Figure, action, controls
from rollbank_lessons.kit.spreadsheet import to_csv


class Tabled(Figure):
    """A subclass gives `file_name` and `rows`, and puts `it.foot` in its template."""

    file_name: ClassVar[str]

    def rows(self) -> Sequence[Sequence[object]]:
        """The numbers behind the picture, headings first, without any that it still hides."""
        raise NotImplementedError

    @action
    def download_rows(self) -> None:
        self.download(self.file_name, to_csv(self.rows()))

    @property
    def foot(self) -> Markup:
        button = controls.button("Download CSV", "download_rows", None, "quiet small")
        return Markup('<div class="chart-foot">{}</div>').format(button)

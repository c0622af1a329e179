"""The base of figures that draw their data in HTML, and offer its numbers as a `Chart` does."""

from typing import ClassVar

from markupsafe import Markup

from rollbank_lessons.kit import Figure, action
from rollbank_lessons.kit.chart_foot import Rows, chart_foot, csv_name
from rollbank_lessons.kit.spreadsheet import to_csv


class Tabled(Figure):
    """A subclass gives `title` and `rows`. Its template has `it.foot`, and `data-tip` on marks."""

    title: ClassVar[str]
    table_open = False

    def rows(self) -> Rows:
        """The numbers behind the picture, headings first, without any that it still hides."""
        raise NotImplementedError

    @action
    def toggle_rows(self) -> None:
        self.table_open = not self.table_open

    @action
    def download_rows(self) -> None:
        self.download(csv_name(self.title), to_csv(self.rows()))

    @property
    def foot(self) -> Markup:
        rows = self.rows() if self.table_open else None
        foot = chart_foot(self.title, rows, "toggle_rows", "download_rows")
        return Markup('<div class="tabled">{}</div>').format(foot)

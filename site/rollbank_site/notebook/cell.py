"""A cell's output. The code above it is part of the page, whose scripts manage it."""

import os
import sys
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from itertools import groupby
from typing import Any

from bokeh.core.serialization import Serializer
from bokeh.models import LayoutDOM, Plot
from markupsafe import Markup
from panel.pane import Bokeh, panel

from rollbank_lessons.kit import Figure, action
from rollbank_lessons.kit.surface import Frame, Surface
from rollbank_site.notebook.faults import Fault
from rollbank_site.notebook.kernel import Kernel
from rollbank_site.notebook.lesson import Cell
from rollbank_site.notebook.output import Output, as_html, is_live
from rollbank_site.notebook.tries import Tries

EDITING = "ROLLBANK_EDITING"
IN_BROWSER = sys.platform == "emscripten"

# The engine's chances are fractions, which Bokeh can't send to a page by itself.
for _exact in (Fraction, Decimal):
    Serializer.register(_exact, lambda number, serializer: serializer.encode(float(number)))


def editing_allowed() -> bool:
    """Whether cells can be edited. On a server, a visitor's code would run on that machine."""
    return IN_BROWSER or os.environ.get(EDITING) == "1"


class _Words(Figure):
    """What a cell printed or showed after one of its live objects."""

    def __init__(self, html: Markup) -> None:
        super().__init__()
        self._html = html

    def render(self) -> Markup:
        return Markup('<div class="output-text output-between">{}</div>').format(self._html)


class CellOutput(Figure):
    """Shows a cell's output, and runs the learner's code when the page sends it.

    Args:
        cell: The cell, with the lesson's own code.
        kernel: Runs the code.
        output: What to show at first.
        tries: Saves the learner's tries at exercises. Only a lesson has this.
    """

    template = "cell.html"

    def __init__(
        self, cell: Cell, kernel: Kernel, output: Output, tries: Tries | None = None
    ) -> None:
        super().__init__()
        self.cell, self.kernel, self.output, self._tries = cell, kernel, output, tries
        self.is_in_lesson = tries is not None
        self.source = cell.source
        self.count = kernel.count
        self.ticket = ""
        """The number that the page gave to the run which made this output."""
        self.running = False
        self.reaction = Output()
        """What the learner's functions printed or raised when a widget was last changed."""
        self.has_form = (
            cell.look == "editable" and editing_allowed() and not (IN_BROWSER or self.visit.still)
        )
        self._frame = Frame(sizing_mode="stretch_width", margin=0)
        self._framed: list[Any] = []
        self._place_live()

    def __panel__(self) -> Surface:
        if self._surface is None:
            self._surface = Surface(self.handle, html=str(self.html()), plots=[self._frame])
        return self._surface

    @property
    def link_name(self) -> str:
        """A figure in the output can be projected, and the output itself can't."""
        return ""

    @property
    def themed(self) -> bool:
        """Whether the output follows dark mode. Panel's widgets and Bokeh's plots don't."""
        return all(isinstance(each, Figure) for each in self.output.live)

    @property
    def shows_objects(self) -> bool:
        """Whether any live object is on the page."""
        return bool(self._framed)

    @property
    def leading_html(self) -> Markup:
        """All that comes before the first live object. Those wait until the cell has ended."""
        parts = self.output.parts
        return as_html(parts if self.running else parts[: self.output.first_live])

    @property
    def stills(self) -> list[Markup]:
        """The still pictures that stand in for the live objects until Python starts."""
        blank = Markup('<p class="note" style="height: {}px">A live picture.</p>')
        return [
            each.html() if isinstance(each, Figure) else blank.format(_height(each))
            for each in self._framed
            if self.visit.still
        ]

    @action
    def run(self, fields: dict[str, str]) -> None:
        """Run the learner's code in place of the lesson's.

        Args:
            fields: The code as `source`, and the page's `ticket` for this run. If `afresh` is
                `clear` or `mend`, the kernel's method of that name is called first.
        """
        if self.cell.look != "editable" or not editing_allowed():
            self.visit.notify("Editing is turned off on this server.")
            return
        self.source = fields["source"].replace("\r\n", "\n")
        if fields.get("afresh") == "clear":
            self.kernel.clear()
        elif fields.get("afresh") == "mend":
            self.kernel.mend()
        self.kernel.count += 1
        self.count, self.ticket = self.kernel.count, fields.get("ticket", "")
        self.output, self.running = Output(self._stream, for_saving=not self.is_in_lesson), True
        self.reaction = Output()
        unedited = self.source.strip() == self.cell.source.strip()
        self.kernel.run(self.source, self.cell.key, self.output, unedited)
        self.running = False
        self.output.show_verdicts()
        if self.themed:
            self._place_live()
        else:
            self._place_learners_objects()
        if self._tries and self.output.python:
            self._tries.note_run(self.cell, self.output.python, self.output.verdicts)

    @action
    def draw_chart(self, fields: dict[str, str]) -> None:
        """Do nothing: a cell's own plots are built already, and don't wait to be seen."""

    def hear(self, apply_patch: Callable[[], None], changes_value: bool) -> None:
        """Take in a change from the page, which may be to one of the learner's own widgets."""
        if self.themed:
            apply_patch()
            return
        reaction = Output()
        self.kernel.call(apply_patch, reaction)
        if changes_value or reaction.parts or reaction.fault:
            self.reaction = reaction
            self.redraw()

    def wake(self, messages: list[dict[str, Any]]) -> None:
        """Only a figure in the output has controls in the still picture."""
        if len(self.output.live) == 1 and isinstance(self.output.live[0], Figure):
            self.output.live[0].wake(messages)

    def withdraw_objects(self, cause: str) -> None:
        """Show `cause` in place of the live objects, one of which the page can't draw."""
        plain = "This cell's chart or widget could not be drawn. Your variables are kept."
        self._replace_objects(Fault("DrawingError", plain, cause, 0, "", self.output.file))
        self.redraw()

    def _stream(self) -> None:
        with self.kernel.patches.lifted():
            self.__panel__().html = str(self.html())
            self.visit.flush()

    def _place_learners_objects(self) -> None:
        """Place the live objects. If Panel can't draw one, show that as the cell's fault."""
        placing = Output()
        self.kernel.call(self._place_live, placing)
        if placing.fault:
            self._replace_objects(placing.fault)

    def _replace_objects(self, fault: Fault) -> None:
        self.output.fault = self.output.fault or fault
        self.output.parts = [part for part in self.output.parts if not is_live(part)]
        self._place_live()

    def _place_live(self) -> None:
        for each in self.output.live:
            if isinstance(each, Plot) and each.sizing_mode is None:
                each.update(sizing_mode="stretch_width", height=_height(each))
                each.toolbar.logo = None
        self._framed = []
        for are_live, parts in groupby(self.output.parts[self.output.first_live :], is_live):
            if are_live:
                self._framed += [part.live for part in parts if is_live(part)]
            else:
                self._framed.append(_Words(as_html(parts)))
        if self._framed or self._frame.objects:
            self._frame.objects = [_view(each) for each in self._framed]


def _view(live: Any) -> Any:
    """Return a Panel object. Giving a `Figure` to `panel()` would import the whole of Panel."""
    if isinstance(live, Figure):
        return live.__panel__()
    return Bokeh(live, margin=0) if isinstance(live, LayoutDOM) else panel(live)


def _height(live: object) -> int:
    return min(getattr(live, "height", None) or 60, 400)

"""A live figure: param holds its state, a template draws it, and actions change it."""

import base64
import inspect
import random
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

import param
from markupsafe import Markup
from panel.viewable import Viewer

from rollbank_lessons.kit import controls, hiding, templates
from rollbank_lessons.kit.chart import Chart, Colours
from rollbank_lessons.kit.data_table import DataTable
from rollbank_lessons.kit.surface import Surface
from rollbank_lessons.kit.visit import Visit

Method = TypeVar("Method", bound=Callable[..., None])

SLICE_SECONDS = 0.03
"""How long streamed work runs before the figure is redrawn and clicks are heard."""
FIRST_SLICE_SHARE = 1 / 3
"""The first slice is shorter, since the press that started the work is waiting for its answer."""
REDRAW = object()
"""Streamed work yields this to be redrawn at once, so that quick work can be watched."""


@dataclass(frozen=True)
class Upload:
    """A file that the visitor chose or dropped.

    Attributes:
        name: The file's name, without its folder.
        size: Its length in bytes.
        data: Its contents, or None if it was over the control's `data-limit` or can't be read.
    """

    name: str
    size: int
    data: bytes | None


def action(method: Method) -> Method:
    """Mark a method as one that the page may call. The page can call no others.

    The method may take one argument. Its annotation says what arrives: `int` or `str` for a
    button's argument, `dict[str, str]` for a form's fields, or `list[Upload]` for files.
    See `Figure` for an example.
    """
    parameters = list(inspect.signature(method).parameters.values())[1:]
    vars(method)["takes"] = [parameter.annotation for parameter in parameters]
    return method


class Figure(Viewer):
    """The base of every roller, quiz and table.

    A subclass declares its state as parameters, changes it in methods marked `@action`, and
    names a Jinja `template` that knows the figure as `it`. In a notebook, where there is no file
    for a template, override `render` instead.

    >>> from rollbank_lessons.kit.controls import button
    >>> class Total(Figure):
    ...     points = param.Integer(0)
    ...
    ...     @action
    ...     def add(self, points: int):
    ...         self.points += points
    ...
    ...     def render(self):
    ...         return Markup("<p>{}</p>").format(self.points) + button("Add 5", "add", 5)
    >>> total = Total()
    >>> total.add(5)
    >>> "<p>5</p>" in total.html()
    True

    Attributes:
        visit: The opening of the page that the figure stands on.
        rng: The figure's own `random.Random`, which follows `?seed=N` in the page's address.
        on_change: Called after each message from the page, and after each other redraw.
    """

    template: ClassVar[str]
    """The name of a Jinja file beside the subclass's module."""
    projection = ""
    """Empty on the page. On the projector it is "hidden" or "shown", as the exact answer is."""

    def __init__(self, **params: Any) -> None:
        self.visit = Visit.current()
        self.rng = random.Random(self.visit.new_seed())
        self._surface: Surface | None = None
        self._work: Iterator[object] | None = None
        self._slices = 0
        self._is_first_slice = False
        self._handling = False
        self.on_change: Callable[[], None] = lambda: None
        super().__init__(**params)  # type: ignore[no-untyped-call]

    def render(self) -> Markup:
        """Fill the template from the figure's present state."""
        return templates.render(templates.template_of(type(self)), it=self)

    def html(self) -> Markup:
        """Return all that the page shows: `render`, and what the page's scripts need to know."""
        for place, table in enumerate(self._tables()):
            table.place = place
        timer = controls.after(0, "work", self._slices) if self.busy else ""
        shown = hiding.without_exact_numbers(self.render()) if self.answer_hidden else self.render()
        return shown + timer + self._label_for_projector()

    def _label_for_projector(self) -> Markup:
        if not self.link_name:
            return Markup()
        label = controls.attributes(
            data_figure=self.link_name,
            data_has_answer=self.has_answer,
            data_projection=self.projection,
        )
        return Markup("<span hidden{}></span>").format(label)

    @property
    def link_name(self) -> str:
        """What `?project=` calls the figure. It is empty if the figure can't be projected."""
        return type(self).__name__

    @property
    def has_answer(self) -> bool:
        """Whether there is an exact answer to hide on the projector."""
        return bool(self._tables())

    @property
    def answer_hidden(self) -> bool:
        """Whether the figure is on the projector, and its exact answer must not show yet."""
        return self.projection == "hidden" and self.has_answer

    def shows_answer(self, on_the_page: object) -> bool:
        """Whether to show an answer that the figure holds back by a rule of its own.

        Args:
            on_the_page: Whether that rule would show it. On the projector, the teacher decides.
        """
        return self.projection == "shown" if self.projection else bool(on_the_page)

    def secret(self, text: object) -> object:
        """Return `text`, or a question mark while the exact answer is hidden."""
        return hiding.HIDDEN if self.answer_hidden else text

    @action
    def project(self, fields: dict[str, str]) -> None:
        """Go on to the projector or off it, or hide or reveal the exact answer there.

        Args:
            fields: The new `projection`, and the `text_size` in pixels for the charts' words.
        """
        self.projection = fields["projection"]
        for table in self._tables():
            table.answer_hidden = self.answer_hidden
        for chart in self._charts():
            chart.least_text_size = int(fields.get("text_size", 0))

    def __panel__(self) -> Surface:
        if self._surface is None:
            frames = [chart.frame for chart in self._charts()]
            self._surface = Surface(self.handle, html=str(self.html()), plots=frames)
            self.param.watch(lambda *_: self.redraw(), _state_of(self))
        return self._surface

    def redraw(self) -> None:
        """Show a change that was made neither by an action nor by setting a parameter."""
        if self._handling:
            return
        if self._surface is not None:
            self._surface.html = str(self.html())
        self.on_change()

    def handle(self, message: dict[str, Any]) -> None:
        """Carry out one message from the page, then redraw once.

        Args:
            message: `{"do": action, "arg": argument}` or `{"set": parameter, "arg": text}`.
                A name such as `session.pick` belongs to the figure's attribute `session`.
        """
        self._handling = True
        try:
            with self.visit.active():
                if "set" in message:
                    _set_parameter(*self._locate(message["set"]), str(message["arg"]))
                else:
                    _call_action(*self._locate(message["do"]), message.get("arg"))
        finally:
            self._handling = False
            if self._surface is not None:
                self._surface.param.update(html=str(self.html()), answered=message.get("n", 0))
        self.on_change()

    def wake(self, messages: list[dict[str, Any]]) -> None:
        """Carry out the `messages` that the still picture gathered while Python was starting."""
        for message in messages:
            self.handle(message)

    @property
    def busy(self) -> bool:
        """Whether streamed work is under way."""
        return self._work is not None

    def stream(self, work: Iterator[object]) -> None:
        """Run long work in slices, with a redraw after each, until it ends or is stopped.

        Args:
            work: A generator that yields every few milliseconds. It replaces any earlier work.
        """
        self._work, self._is_first_slice = work, True
        self.work()

    @action
    def work(self) -> None:
        """Run one slice of the streamed work."""
        work, self._work = self._work, None
        self._slices += 1
        seconds = SLICE_SECONDS * (FIRST_SLICE_SHARE if self._is_first_slice else 1)
        self._is_first_slice = False
        until = time.perf_counter() + seconds
        for step in work or ():
            if step is REDRAW or time.perf_counter() >= until:
                self._work = work
                break

    @action
    def stop(self) -> None:
        """Drop the rest of the streamed work, keeping what it has done."""
        self._work = None

    def download(self, name: str, text: str, kind: str = "text/csv") -> None:
        """Have the browser save `text` as a file called `name`, whose MIME type is `kind`."""
        self.__panel__().tell(download=name, text=text, kind=kind)

    @action
    def draw_chart(self, fields: dict[str, str]) -> None:
        """Build the Bokeh plot of a chart that nears the screen, in the page's colours."""
        self._charts()[int(fields.pop("place"))].draw(Colours(**fields))

    @action
    def toggle_chart_table(self, place: int) -> None:
        """Open or close the numbers under the picture at this `place` in the figure."""
        table = self._tables()[place]
        table.table_open = not table.table_open

    @action
    def download_chart(self, place: int) -> None:
        """Save the numbers of the picture at this `place` as a CSV file."""
        table = self._tables()[place]
        self.download(table.file_name, table.csv())

    def _charts(self) -> list[Chart]:
        return [value for value in vars(self).values() if isinstance(value, Chart)]

    def _tables(self) -> list[DataTable]:
        """The charts come first, so that a chart has the same place in both lists."""
        tables = [value for value in vars(self).values() if isinstance(value, DataTable)]
        return sorted(tables, key=lambda table: not isinstance(table, Chart))

    def _locate(self, path: str) -> tuple[Any, str]:
        """Split a name from the page into the object that it belongs to, and the name itself."""
        part, _, name = path.rpartition(".")
        if not part:
            return self, name
        if part.startswith("_") or not hasattr(self, part):
            raise ValueError(f"{type(self).__name__} has no part {part!r}.")
        return getattr(self, part), name


def _state_of(owner: object) -> list[str]:
    """The names of the parameters that are not Panel's own."""
    if not isinstance(owner, param.Parameterized):
        return []
    return [name for name in owner.param if name not in Viewer.param]


def _set_parameter(owner: Any, name: str, text: str) -> None:
    if name not in _state_of(owner) or owner.param[name].constant:
        raise ValueError(f"{type(owner).__name__} has no parameter {name!r} to set.")
    try:
        value = _read_value(owner.param[name], text)
    except (ValueError, KeyError):
        return  # A half-typed or out-of-range value leaves the parameter as it was.
    setattr(owner, name, value)


def _call_action(owner: object, name: str, arg: Any) -> None:
    # An override of an action is an action too.
    declared = (vars(base).get(name) for base in type(owner).__mro__)
    takes = next((vars(each)["takes"] for each in declared if hasattr(each, "takes")), None)
    if takes is None:
        raise ValueError(f"{type(owner).__name__} has no action {name!r}.")
    getattr(owner, name)(*(_read_argument(annotation, arg) for annotation in takes))


def _read_value(parameter: Any, text: str) -> object:
    if isinstance(parameter, param.Selector):
        return {str(option): option for option in parameter.objects}[text]
    if isinstance(parameter, param.Boolean):
        return text.lower() == "true"
    if isinstance(parameter, param.Number):
        value = int(text) if isinstance(parameter, param.Integer) else float(text)
        low, high = parameter.bounds or (None, None)
        if not (low is None or low <= value) or not (high is None or value <= high):
            raise ValueError(text)
        return value
    return text


def _read_argument(annotation: object, arg: Any) -> object:
    if annotation in (int, "int"):
        return int(arg)
    if "Upload" in str(annotation):
        return [_read_upload(file) for file in arg]
    return dict(arg) if isinstance(arg, dict) else arg


def _read_upload(file: dict[str, Any]) -> Upload:
    data = base64.b64decode(file["data"]) if "data" in file else None
    return Upload(file["name"], file["size"], data)

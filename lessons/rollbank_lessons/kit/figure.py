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

from rollbank_lessons.kit import controls, templates
from rollbank_lessons.kit.chart import Chart, Colours
from rollbank_lessons.kit.surface import Surface
from rollbank_lessons.kit.visit import Visit

Method = TypeVar("Method", bound=Callable[..., None])

SLICE_SECONDS = 0.04
"""How long streamed work runs before the figure is redrawn and clicks are heard."""
REDRAW = object()
"""Streamed work yields this to end its slice early, so that quick work can be watched."""


@dataclass(frozen=True)
class Upload:
    """A file that the visitor chose or dropped. Over the limit, `data` is None: it was not read."""

    name: str
    size: int
    data: bytes | None


def action(method: Method) -> Method:
    """Let the page call this method. It may take one argument, annotated as one of:

    `int` or `str` (a control's `data-arg`), `dict[str, str]` (a form), `list[Upload]` (files).
    """
    parameters = list(inspect.signature(method).parameters.values())[1:]
    vars(method)["takes"] = [parameter.annotation for parameter in parameters]
    return method


class Figure(Viewer):
    """The base of every roller, quiz and table. Its template knows it as `it`."""

    template: ClassVar[str]
    """The name of a Jinja file beside the subclass's module."""

    def __init__(self, **params: Any) -> None:
        self.visit = Visit.current()
        self.rng = random.Random(self.visit.new_seed())
        self._surface: Surface | None = None
        self._work: Iterator[object] | None = None
        self._slices = 0
        self._handling = False
        super().__init__(**params)  # type: ignore[no-untyped-call]

    def render(self) -> Markup:
        """The figure's HTML as things stand."""
        return templates.render(templates.template_of(type(self)), it=self)

    def html(self) -> Markup:
        """What is shown, asleep or awake."""
        for place, chart in enumerate(self._charts()):
            chart.place = place
        timer = controls.after(0, "work", self._slices) if self.busy else ""
        return self.render() + timer

    def __panel__(self) -> Surface:
        if self._surface is None:
            frames = [chart.frame for chart in self._charts()]
            self._surface = Surface(self.handle, html=str(self.html()), plots=frames)
            self.param.watch(lambda *_: self.redraw(), self._state())
        return self._surface

    def redraw(self) -> None:
        """Show a change. Actions and parameters do this by themselves."""
        if self._surface is not None and not self._handling:
            self._surface.html = str(self.html())

    def handle(self, message: dict[str, Any]) -> None:
        """Carry out one message from the page, then redraw once."""
        self._handling = True
        try:
            with self.visit.active():
                if "set" in message:
                    self._set(message["set"], message["arg"])
                else:
                    self._do(message["do"], message.get("arg"))
        finally:
            self._handling = False
            if self._surface is not None:
                self._surface.param.update(html=str(self.html()), answered=message.get("n", 0))

    def wake(self, messages: list[dict[str, Any]]) -> None:
        """Honour what the visitor did to the still picture before Python woke."""
        for message in messages:
            self.handle(message)

    @property
    def busy(self) -> bool:
        """Whether streamed work is under way."""
        return self._work is not None

    def stream(self, work: Iterator[object]) -> None:
        """Run a generator in slices, redrawing between them. Yield every few milliseconds."""
        self._work = work
        self.work()

    @action
    def work(self) -> None:
        """Run one slice of the streamed work."""
        work, self._work = self._work, None
        self._slices += 1
        until = time.perf_counter() + SLICE_SECONDS
        for step in work or ():
            if step is REDRAW or time.perf_counter() >= until:
                self._work = work
                break

    @action
    def stop(self) -> None:
        """Drop the streamed work, keeping what it has done."""
        self._work = None

    def download(self, name: str, text: str, kind: str = "text/csv") -> None:
        """Have the browser save a file."""
        self.__panel__().tell(download=name, text=text, kind=kind)

    @action
    def draw_chart(self, fields: dict[str, str]) -> None:
        """Build a chart's Bokeh plot in the page's colours, when it nears the screen."""
        self._charts()[int(fields.pop("place"))].draw(Colours(**fields))

    @action
    def toggle_chart_table(self, place: int) -> None:
        chart = self._charts()[place]
        chart.table_open = not chart.table_open

    @action
    def download_chart(self, place: int) -> None:
        chart = self._charts()[place]
        self.download(chart.file_name, chart.csv())

    def _charts(self) -> list[Chart]:
        return [value for value in vars(self).values() if isinstance(value, Chart)]

    def _state(self) -> list[str]:
        return [name for name in self.param if name not in Viewer.param]

    def _set(self, name: str, text: object) -> None:
        if name not in self._state() or self.param[name].constant:
            raise ValueError(f"{type(self).__name__} has no parameter {name!r} to set.")
        try:
            value = _value(self.param[name], str(text))
        except (ValueError, KeyError):
            return  # A half-typed or out-of-range value leaves the parameter as it was.
        setattr(self, name, value)

    def _do(self, name: str, arg: Any) -> None:
        # An override of an action is an action too.
        declared = (vars(base).get(name) for base in type(self).__mro__)
        takes = next((vars(each)["takes"] for each in declared if hasattr(each, "takes")), None)
        if takes is None:
            raise ValueError(f"{type(self).__name__} has no action {name!r}.")
        getattr(self, name)(*(_argument(kind, arg) for kind in takes))


def _value(parameter: Any, text: str) -> object:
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


def _argument(kind: object, arg: Any) -> object:
    if kind in (int, "int"):
        return int(arg)
    if "Upload" in str(kind):
        return [
            Upload(
                file["name"],
                file["size"],
                base64.b64decode(file["data"]) if "data" in file else None,
            )
            for file in arg
        ]
    return dict(arg) if isinstance(arg, dict) else arg

"""The one Panel component behind every figure: HTML in, actions out, with places for charts."""

import re
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any, ClassVar

import param
from panel.custom import JSComponent
from panel.layout import Column
from panel.viewable import Children
from param.parameterized import no_instance_params

from rollbank_lessons.kit.styles import stylesheet

_MODULES = ("vendor/morphdom", "files", "controls", "morph", "plots", "tips", "surface")


@cache
def _script(hosted: bool) -> str:
    """Panel takes a component's script as one text, so the modules are joined, less imports."""
    folder = files("rollbank_lessons.kit") / "js"
    names = ("hosted",) if hosted else _MODULES
    source = "\n".join((folder / f"{name}.js").read_text(encoding="utf-8") for name in names)
    return re.sub(r"^(import .*|export default .*)$", "", source, flags=re.MULTILINE)


@no_instance_params  # Panel would copy every parameter, for each figure that it mounts.
class Surface(JSComponent):
    """Shows `html`, changing only what differs, and passes on what the visitor does.

    Args:
        handle: Called with each message from the page, such as `{"do": "roll", "arg": ""}`.
        params: The first `html`, and the `plots` that go in its `data-plot` elements.
    """

    hosted: ClassVar[bool] = False
    """True on the built site, whose pages have loaded our script and styles already."""
    packages: ClassVar[tuple[str, ...]] = ("rollbank_lessons",)
    """The packages whose styles each surface carries when it is not on the built site."""

    html = param.String()
    answered = param.Integer(doc="The number of the last message that was handled.")
    plots = Children()

    def __init__(self, handle: Callable[[dict[str, Any]], None], **params: Any) -> None:
        super().__init__(sizing_mode="stretch_width", margin=0, **params)  # type: ignore[no-untyped-call]
        self._handle = handle

    @classmethod
    def _render_esm(cls, *_: Any, **__: Any) -> str:
        return _script(cls.hosted)

    def _get_properties(self, doc: Any) -> dict[str, Any]:
        # Panel's script would pass ours through a TypeScript compiler, unless it is a bundle.
        # Panel runs a bundle once for each name, so all surfaces must share one script.
        return super()._get_properties(doc) | {"bundle": "surface"}

    def _process_param_change(self, params: dict[str, Any]) -> dict[str, Any]:
        properties: dict[str, Any] = super()._process_param_change(params)  # type: ignore[no-untyped-call]
        if "stylesheets" in properties:
            styles = [] if self.hosted else [stylesheet(self.packages).replace(":root", ":host")]
            properties["stylesheets"] = styles
        return properties

    def _handle_msg(self, data: Any) -> None:
        self._handle(data)

    def tell(self, **message: object) -> None:
        """Have the browser save a file. `message` has its name as `download`, `text` and `kind`."""
        self._send_msg(message)


@no_instance_params
class Frame(Column):
    """Holds one Bokeh plot, without the stylesheets that Panel would fetch for a layout."""

    def _process_param_change(self, params: dict[str, Any]) -> dict[str, Any]:
        properties = super()._process_param_change(params)
        properties.pop("stylesheets", None)
        return properties

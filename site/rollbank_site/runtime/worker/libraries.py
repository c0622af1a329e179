"""Imports NumPy, Panel and Bokeh for the worker. Start-up relies on their internals only here."""

import importlib
import importlib.util
import inspect
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from inspect import Parameter
from types import ModuleType
from typing import Any

# These packages import all their widgets, panes and templates, of which we use next to none. So
# each starts with only the modules named here. Asking for any other name imports them in full.
_PARTLY_USED = {
    "panel": (),
    "panel.layout": ("base",),
    "panel.pane": ("base", "markup", "plot"),
    "panel.theme": ("base",),
    "panel.widgets": ("base",),
}

_partial: list[str] = []


def load_numpy() -> None:
    """Import NumPy. Its compiled linear algebra is loaded when it is first used."""
    linear_algebra = _stand_in("numpy.linalg._umath_linalg")
    vars(importlib.import_module("numpy.linalg"))["_umath_linalg"] = linear_algebra
    # The build leaves out this Fortran tool, which `from numpy import *` would ask for.
    sys.modules["numpy"].__all__.remove("f2py")


def load() -> None:
    """Import Panel and Bokeh without holding a JavaScript object, which no snapshot could save."""
    # Some components name a stylesheet on a CDN. At this address it fails with no request.
    os.environ["PANEL_NPM_CDN"] = "blob:none"
    # We link documents ourselves; Panel's own glue would hold JavaScript objects from the start.
    glue = sys.modules["panel.io.pyodide"] = ModuleType("panel.io.pyodide")
    vars(glue).update(serve=_no_server, _IN_WORKER=True)
    _stand_in("yaml")  # Bokeh uses it only to read settings and themes from files.
    with _templates_deferred(), _without_help():
        _load_parts()

    from panel.config import config
    from panel.io import resources

    resources.RESOURCE_MODE = "cdn"  # `Mount` points these addresses at our own copy.
    # Set on the class, so that it holds for every document. No script is then asked of a CDN.
    type(config).lazy_resources = False
    del sys.modules["panel.io.pyodide"]


def complete() -> None:
    """Import the rest of Panel. Call this before running code that may use any of it."""
    if not _partial:
        return
    importlib.import_module("panel.layout.accordion")  # If the download fails, nothing has changed.
    while _partial:
        del sys.modules[_partial.pop()]
    importlib.import_module("panel")
    for name, module in list(sys.modules.items()):
        package, _, part = name.rpartition(".")
        if package in _PARTLY_USED:
            vars(sys.modules[package]).setdefault(part, module)


@contextmanager
def _replaced(owner: type, name: str, value: object) -> Iterator[None]:
    """Replace a class's attribute for a while. Importing `unittest.mock` would slow every start."""
    before = inspect.getattr_static(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, before)


@contextmanager
def _templates_deferred() -> Iterator[None]:
    """Both libraries compile page templates as they are imported, for pages that we never serve."""
    from jinja2 import Environment, Template

    get_template = Environment.get_template

    class Deferred(Template):
        def __getattr__(self, name: str) -> Any:
            if "source" in vars(self):
                vars(self).update(vars(get_template(*vars(self).pop("source"))))
            return object.__getattribute__(self, name)

    def defer(environment: Environment, name: str) -> Template:
        template = object.__new__(Deferred)
        vars(template)["source"] = environment, name
        return template

    with _replaced(Environment, "get_template", defer):
        yield


@contextmanager
def _without_help() -> Iterator[None]:
    """Bokeh describes each model's properties for `help()`; calls need only the positional ones."""
    from bokeh.model import Model

    def positional(model: Any) -> list[tuple[Parameter, str, str]]:
        return [(Parameter(name, Parameter.POSITIONAL_OR_KEYWORD), "", "") for name in model._args]

    with _replaced(Model, "parameters", classmethod(positional)):
        yield


def _load_parts() -> None:
    """Make each partly used package an empty module that finds its names on demand."""
    for name in _PARTLY_USED:
        spec = importlib.util.find_spec(name)
        assert spec is not None
        package = sys.modules[name] = importlib.util.module_from_spec(spec)
        vars(package)["__getattr__"] = partial(_from_parts, name)
        _partial.append(name)
    for name in ("panel.reactive", "panel.custom", "panel.pane.plot", "bokeh.plotting"):
        importlib.import_module(name)
    del vars(sys.modules["panel"])["config"]  # `panel.config` must be the object, not its module.
    # Every component needs the default design. That imports all the gauges and progress bars, only
    # to colour `Number` in Panel's dark theme, which we don't use.
    indicators = sys.modules["panel.widgets.indicators"] = ModuleType("panel.widgets.indicators")
    vars(indicators)["Number"] = type("Number", (), {})
    importlib.import_module("panel.theme.native")
    del sys.modules["panel.widgets.indicators"]


def _from_parts(package: str, name: str) -> Any:
    if name.startswith("__") and name not in ("__all__", "__version__"):
        raise AttributeError(name)
    for part in _PARTLY_USED[package]:
        names = vars(importlib.import_module(f"{package}.{part}"))
        if name in names:
            return names[name]
    complete()
    return getattr(sys.modules[package], name)


def _stand_in(module: str) -> ModuleType:
    """Put an empty module in the place of `module`. Asking it for a name imports the real one."""

    def from_real_module(name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if sys.modules.get(module) is stand_in:
            del sys.modules[module]
        return getattr(importlib.import_module(module), name)

    stand_in = sys.modules[module] = ModuleType(module)
    vars(stand_in)["__getattr__"] = from_real_module
    return stand_in


def _no_server(*_: object, **__: object) -> None:
    raise RuntimeError("A server cannot be started in the browser.")

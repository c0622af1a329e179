"""Imports Panel and Bokeh for the worker. Every reliance on their internals at start-up is here."""

import sys
from types import ModuleType


def load() -> None:
    """Import them, holding no JavaScript object, so that memory can be saved as a snapshot."""
    # We link documents ourselves; Panel's own glue would hold JavaScript objects from the start.
    glue = sys.modules["panel.io.pyodide"] = ModuleType("panel.io.pyodide")
    vars(glue).update(serve=_no_server, _IN_WORKER=True)

    import bokeh.plotting  # noqa: F401
    import panel

    panel.io.resources.RESOURCE_MODE = "cdn"  # `Mount` points these addresses at our own copy.
    panel.config.lazy_resources = False
    del sys.modules["panel.io.pyodide"]


def _no_server(*_: object, **__: object) -> None:
    raise RuntimeError("A server cannot be started in the browser.")

"""Puts back the docstrings that the builder left out of the first download."""

import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

_SOURCES = ("_library_docstrings", "_own_docstrings")
"""Modules that `host/builder/jobs.py` writes. They exist only on the built site."""


@cache
def _waiting() -> dict[str, dict[str, str]]:
    """The docstrings not yet put back, by module and then by qualified name."""
    tables = [import_module(name).DOCSTRINGS for name in _SOURCES if find_spec(name)]
    return {module: docstrings for table in tables for module, docstrings in table.items()}


def restore() -> None:
    """Give every function and class of the modules imported so far its docstring."""
    waiting = _waiting()
    for name in waiting.keys() & sys.modules.keys():
        for path, docstring in waiting.pop(name).items():
            with suppress(AttributeError, KeyError, TypeError):
                _restore(sys.modules[name], path, docstring)


def _restore(module: Any, path: str, docstring: str) -> None:
    target = module
    for part in filter(None, path.split(".")):
        target = vars(target)[part]
    if isinstance(target, type):  # A dataclass without a docstring has made one up.
        if target.__module__.partition(".")[0] == module.__name__.partition(".")[0]:
            type.__setattr__(target, "__doc__", docstring)
        elif not target.__doc__:
            target.__doc__ = docstring
        return
    # A decorator keeps the function that it wraps under one of these names.
    inner = [getattr(target, name, None) for name in ("__func__", "__wrapped__", "fget", "func")]
    for each in (*filter(callable, inner), target):
        if not each.__doc__:
            with suppress(AttributeError):  # A compiled function's docstring can't be set.
                each.__doc__ = docstring

"""Work that is done inside Pyodide, so that it suits the browser's Python whatever the host has.

Each job returns files by path below the library folder.
"""

import importlib
import importlib.util
import json
import marshal
import sys
import zipfile
from pathlib import Path

LIBRARY = Path(__file__).parents[1]
STANDARD_ZIP = LIBRARY.parent / f"{LIBRARY.name.replace('.', '')}.zip"
_UNCHECKED_HASH = (1).to_bytes(4, "little") + bytes(8)


def _bytecode(path: str, source: bytes, optimize: int) -> bytes:
    code = compile(source, f"{LIBRARY}/{path}", "exec", dont_inherit=True, optimize=optimize)
    return importlib.util.MAGIC_NUMBER + _UNCHECKED_HASH + marshal.dumps(code)


def compile_app() -> dict[str, bytes]:
    """Our own modules as bytecode, docstrings and all."""
    folder = LIBRARY / "source"
    sources = {str(path.relative_to(folder)): path for path in folder.rglob("*.py")}
    return {f"{name}c": _bytecode(name, path.read_bytes(), 0) for name, path in sources.items()}


def trace_libraries() -> dict[str, bytes]:
    """What the app's imports and a chart really use: modules as bytecode, and their data files."""
    opened: set[str] = set()
    sys.addaudithook(lambda event, given: opened.add(str(given[0])) if event == "open" else None)
    importlib.import_module("libraries").load()
    for name in json.loads((LIBRARY / "job/imports.json").read_text()):
        _import(name)
    importlib.import_module("rehearsal").rehearse()
    if "panel.template" in sys.modules:
        raise ImportError("A module imports all of Panel at its top, which slows every start.")
    used = opened | {getattr(each, "__file__", None) or "" for each in list(sys.modules.values())}

    files = {}
    with zipfile.ZipFile(STANDARD_ZIP) as standard:
        for path in map(Path, used):
            if STANDARD_ZIP in path.parents:
                name = str(path.relative_to(STANDARD_ZIP))
                files[name] = standard.read(name)
            elif LIBRARY / "site-packages" in path.parents and path.is_file():
                files[str(path.relative_to(LIBRARY))] = path.read_bytes()
            elif LIBRARY in path.parents and str(path.relative_to(LIBRARY)) in standard.namelist():
                name = str(path.relative_to(LIBRARY))  # Frozen modules give this path.
                files[name] = standard.read(name)
    return dict(
        (f"{name}c", _bytecode(name, data, 2)) if name.endswith(".py") else (name, data)
        for name, data in files.items()
        if "__pycache__" not in name
    )


def _import(name: str) -> None:
    """Import `a.b`, or `a.b:c` as `from a.b import c` would."""
    module, _, member = name.partition(":")
    __import__(module, fromlist=[member] if member else [])

"""Work that is done inside Pyodide, so that it suits the browser's Python whatever the host has.

Each job returns files by path below the library folder.
"""

import ast
import importlib
import importlib.util
import json
import marshal
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

LIBRARY = Path(__file__).parents[1]
STANDARD_ZIP = LIBRARY.parent / f"{LIBRARY.name.replace('.', '')}.zip"
STARTERS = "starters.json"
"""Lists the files without which the interpreter can't start."""
HELP = "help/"
"""Comes before the path of each file that belongs in the pack for `help()` and magics."""
MORE = "more/"
"""Comes before the path of each file that only our own modules import."""
OWN_DOCSTRINGS = "_own_docstrings.pyc"
_LIBRARY_DOCSTRINGS = "_library_docstrings.pyc"
_HELP_MODULES = ("pydoc", "timeit", "IPython.core.inputtransformer2")
# `email.policy` builds its docstrings from these modules', and fails without them.
_NEED_DOCSTRINGS = ("email/_policybase.py",)
_Documented = ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef
_UNCHECKED_HASH = (1).to_bytes(4, "little") + bytes(8)


def _bytecode(path: str, source: bytes | ast.Module, optimize: int) -> bytes:
    code = compile(source, f"{LIBRARY}/{path}", "exec", dont_inherit=True, optimize=optimize)
    return importlib.util.MAGIC_NUMBER + _UNCHECKED_HASH + marshal.dumps(code)


def compile_app() -> dict[str, bytes]:
    """Our own modules as bytecode, and a module that holds their functions' docstrings."""
    folder = LIBRARY / "source"
    files, docstrings = {}, {}
    for path in sorted(folder.rglob("*.py")):
        name = str(path.relative_to(folder))
        tree = ast.parse(path.read_bytes(), name)
        # A class keeps its docstring, since a dataclass without one is slower to import.
        stripped = [each for each in _documented(tree) if not isinstance(each[1], ast.ClassDef)]
        docstrings[_module(name)] = {where: ast.get_docstring(node) for where, node in stripped}
        for _, node in stripped:
            node.body[0] = ast.copy_location(ast.Pass(), node.body[0])
            if isinstance(node, ast.Module):
                del node.body[0]  # Nothing may come before `from __future__ import`.
        files[f"{name}c"] = _bytecode(name, tree, 0)
    return files | {OWN_DOCSTRINGS: _docstrings_module(docstrings)}


def _documented(node: _Documented, path: str = "") -> Iterator[tuple[str, _Documented]]:
    """Yield the module, classes and functions that have docstrings, with their qualified names."""
    if ast.get_docstring(node):
        yield path, node
    statements: list[ast.AST] = (
        list(node.body) if isinstance(node, ast.Module | ast.ClassDef) else []
    )
    for statement in statements:
        if isinstance(statement, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
            yield from _documented(statement, f"{path}.{statement.name}".lstrip("."))
        elif isinstance(statement, ast.If | ast.Try | ast.ExceptHandler):
            statements += ast.iter_child_nodes(statement)


def _docstrings_module(docstrings: object) -> bytes:
    """The bytecode of a module for `notebook/assist/docstrings.py`."""
    return _bytecode("docstrings.py", f"DOCSTRINGS = {docstrings!r}".encode(), 0)


def _module(path: str) -> str:
    name = path.removeprefix("site-packages/").removesuffix(".py").removesuffix("/__init__")
    return name.replace("/", ".")


def trace_libraries() -> dict[str, bytes]:
    """What the app's imports and a chart really use: modules as bytecode, and their data files.

    The docstrings are taken out of them, and go with the modules that only `help()` needs.
    """
    at_start = [_library_path(_file(module)) for module in list(sys.modules.values())]
    opened: set[str] = set()
    sys.addaudithook(lambda event, given: opened.add(str(given[0])) if event == "open" else None)
    libraries = importlib.import_module("libraries")
    libraries.load_numpy()
    libraries.load()
    importlib.import_module("rehearsal").rehearse()
    basics = _read(opened)
    for name in json.loads((LIBRARY / "job/imports.json").read_text()):
        _import(name)
    if "panel.template" in sys.modules:
        raise ImportError("A module imports all of Panel at its top, which slows every start.")
    used = _read(opened)
    for name in _HELP_MODULES:
        importlib.import_module(name)

    files = {HELP + name: data for name, data in _read(opened).items() if name not in used}
    files[STARTERS] = json.dumps([f"{name}c" for name in at_start if name]).encode()
    docstrings = {}
    for name, data in sorted(used.items()):
        packed_as = name if name in basics else MORE + name
        if not name.endswith(".py"):
            # After its headers, a package's METADATA is its README.
            files[packed_as] = data.partition(b"\n\n")[0] if name.endswith("/METADATA") else data
            continue
        tree = ast.parse(data, name)
        docstrings[_module(name)] = {
            where: ast.get_docstring(node) for where, node in _documented(tree)
        }
        if name.startswith("site-packages/bokeh/"):
            _drop_help(tree)
        files[f"{packed_as}c"] = _bytecode(
            name, tree, 1 if name.startswith(_NEED_DOCSTRINGS) else 2
        )
    return files | {HELP + _LIBRARY_DOCSTRINGS: _docstrings_module(docstrings)}


def _drop_help(tree: ast.Module) -> None:
    """Empty the `help=` texts of Bokeh's properties, which only its online manual shows."""
    keywords = (node for node in ast.walk(tree) if isinstance(node, ast.keyword))
    for keyword in keywords:
        if keyword.arg == "help" and isinstance(keyword.value, ast.Constant):
            keyword.value.value = ""


def _read(opened: set[str]) -> dict[str, bytes]:
    """The library's files that have been `opened` or imported, by path."""
    used = opened | {_file(module) for module in list(sys.modules.values())}
    files = {}
    with zipfile.ZipFile(STANDARD_ZIP) as standard:
        zipped = set(standard.namelist())
        for name in filter(None, map(_library_path, used)):
            if name in zipped:
                files[name] = standard.read(name)
            elif name.startswith("site-packages/") and (LIBRARY / name).is_file():
                files[name] = (LIBRARY / name).read_bytes()
    return {name: data for name, data in files.items() if "__pycache__" not in name}


def _file(module: object) -> str:
    return getattr(module, "__file__", None) or ""


def _library_path(file: str) -> str:
    """A module of the standard library names the zip, or if it is frozen, the folder."""
    roots = [root for root in (STANDARD_ZIP, LIBRARY) if root in Path(file).parents]
    return str(Path(file).relative_to(roots[0])) if roots else ""


def _import(name: str) -> None:
    """Import `a.b`, or `a.b:c` as `from a.b import c` would."""
    module, _, member = name.partition(":")
    __import__(module, fromlist=[member] if member else [])

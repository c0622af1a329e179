"""Works out which of our own files every page needs, and which belong to one folder's pack."""

import ast
import inspect
import re
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

import rollbank_lessons
from rollbank_site.host.builder.cache import Files
from rollbank_site.page import Page

APP = "rollbank_site/app.py"
FIRST = "app"
"""The pack of all that `app.py` and the worker import."""
_ROOMS = ("kit", "games", "learning")
_ALWAYS = (APP, "rollbank_site/runtime/", *(f"rollbank_lessons/{room}/" for room in _ROOMS))
_TEMPLATE = re.compile(rb"""["']([\w/-]+\.html)["']""")


class OwnFiles:
    """The imports and templates that tie `sources` together, as far as their text shows.

    A tie that is missed costs only a wait, since any import fetches the pack that it needs.
    """

    def __init__(self, sources: Files) -> None:
        self._sources = sources
        self._needs = {path: set(self._named_in(path)) for path in sources}
        always = (path for path in sources if path.startswith(_ALWAYS) or self._is_loose(path))
        self._first = self._with_needs(always)

    def pack_of(self, path: str) -> str:
        """Return the name of the pack that holds a file, such as "site-table-scorekeeper"."""
        if path in self._first:
            return FIRST
        folders = PurePosixPath(path.removeprefix("rollbank_")).parts[:-1]
        return "-".join(folders[:4]).replace("_", "-")

    def imports_of(self, page: Page) -> list[str]:
        """Return our modules that a page imports as it opens, in its methods or its cells."""
        classes = [each for each in type(page).__mro__ if self._file_of(each.__module__)]
        code = [textwrap.dedent(inspect.getsource(each)) for each in classes]
        trees = [*map(ast.parse, code), *page.cell_trees()]
        names = {name for tree in trees for node in ast.walk(tree) for name in _imported(node)}
        return sorted(name for name in names if self._file_of(name))

    def packs_of(self, modules: Iterable[str]) -> list[str]:
        """Return the packs, besides the first, that these modules need."""
        files = self._with_needs(filter(None, map(self._file_of, modules)))
        return sorted(set(map(self.pack_of, files)) - {FIRST})

    def _file_of(self, module: str) -> str | None:
        stem = module.replace(".", "/")
        return next((p for p in (f"{stem}.py", f"{stem}/__init__.py") if p in self._sources), None)

    def _is_loose(self, path: str) -> bool:
        """Whether this is data outside any package, which no import could fetch."""
        package = f"{PurePosixPath(path).parent}/__init__.py"
        return not path.endswith((".py", ".html")) and package not in self._sources

    def _named_in(self, path: str) -> Iterator[str]:
        """Yield the files that the one at `path` needs as soon as it is used."""
        file, text = PurePosixPath(path), self._sources[path]
        if file.suffix in (".py", ".html"):
            for name in map(bytes.decode, _TEMPLATE.findall(text)):
                yield from {name, str(file.parent / name)} & self._sources.keys()
        if file.suffix != ".py":
            return
        yield from filter(None, (self._file_of(str(folder)) for folder in file.parents))
        for node in _at_import(ast.parse(text, path).body):
            yield from filter(None, map(self._file_of, _imported(node)))
        if file.name == "__init__.py":
            beside = (each for each in self._sources if each.rpartition("/")[0] == str(file.parent))
            yield from (each for each in beside if not each.endswith((".py", ".html")))

    def _with_needs(self, paths: Iterable[str]) -> set[str]:
        found, waiting = set(), list(paths)
        while waiting:
            if (path := waiting.pop()) not in found:
                found.add(path)
                waiting += self._needs[path]
        return found


def _at_import(statements: Iterable[ast.stmt]) -> Iterator[ast.stmt]:
    """Yield the statements that run when a module is imported."""
    for statement in statements:
        yield statement
        if isinstance(statement, ast.If) and ast.unparse(statement.test) != "TYPE_CHECKING":
            yield from _at_import([*statement.body, *statement.orelse])


def _imported(node: ast.AST) -> list[str]:
    """What a statement may import. In `from a import b`, `a.b` may be a module too."""
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom) and node.module == rollbank_lessons.__name__:
        # That package imports the module of each name only when the name is asked for.
        found = (getattr(rollbank_lessons, alias.name, None) for alias in node.names)
        lazy = [each.__module__ for each in found if callable(each)]
        return [*lazy, *(f"{node.module}.{alias.name}" for alias in node.names)]
    if isinstance(node, ast.ImportFrom) and node.module:
        return [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return []

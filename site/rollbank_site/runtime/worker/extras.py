"""Modules that no page needs in order to start are installed when something first imports one."""

import gzip
import importlib
import json
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import PathFinder
from io import BytesIO
from pathlib import Path
from typing import Any

from rollbank_site.runtime.worker import packs

LIBRARY = Path(__file__).parents[4]
LIBRARY_INDEX = "extras.json"
OWN_INDEX = "own-extras.json"
"""Each index lists the modules of some packs, by the name of the pack."""
INSTALLED = "installed/"
"""Each such pack holds an empty file in this folder, under its own name."""
_TEMPLATES = "_jinja2_module_templates"
_GZIP_MAGIC = b"\x1f\x8b\x08"


def _is_installed(pack: str) -> bool:
    return (LIBRARY / INSTALLED / pack).exists()


class Extras:
    """An import hook that finds nothing itself, but puts the files in place for the next one."""

    def __init__(self) -> None:
        self.modules: dict[str, str] = {
            module: pack
            for index in (LIBRARY_INDEX, OWN_INDEX)
            for pack, modules in json.loads((LIBRARY / index).read_bytes()).items()
            for module in modules
        }
        """The pack of each module that is not in the first download."""
        self._found: set[str] = set()
        """The packs whose files Python's finders have been told of."""
        self.fetch: Callable[[str, str], Any] | None = None
        """Takes the names of a pack and of the package that is wanted, and returns a JS array."""
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: Sequence[str] | None = None, *_: object) -> None:
        """Install the pack that holds the module called `name`, if it has yet to be installed."""
        # Jinja imports a template from a package of its own making.
        if name.startswith(_TEMPLATES):
            name = "rollbank_site.compiled." + name.rpartition(".")[2]
        pack = self.modules.get(name)
        if pack is None:
            return
        # The extras hold the source of each library module that `help` holds as bytecode.
        if pack == "help" and _is_installed("extras") and PathFinder.find_spec(name, path):
            return
        if not _is_installed(pack):
            self._install(pack, name)
        elif pack in self._found:
            return
        self._found.add(pack)
        importlib.invalidate_caches()

    def _install(self, pack: str, name: str) -> None:
        try:
            assert self.fetch is not None
            data = self.fetch(pack, name.partition(".")[0]).to_bytes()
            # If the host sends `Content-Encoding: gzip`, the browser has unzipped the pack already.
            is_zipped = data.startswith(_GZIP_MAGIC)
            # Python's memory never shrinks, so the pack is not unzipped all at once.
            stream = gzip.GzipFile(fileobj=BytesIO(data)) if is_zipped else BytesIO(data)
            for path, contents in packs.read_files(stream):
                if not path.startswith(INSTALLED):
                    (LIBRARY / path).parent.mkdir(parents=True, exist_ok=True)
                    (LIBRARY / path).write_bytes(contents)
        except Exception as error:
            message = f"{name} could not be downloaded. Check the connection and try again."
            raise ImportError(message, name=name) from error
        # Marked last, so that a pack that was damaged or stopped is installed again.
        (LIBRARY / INSTALLED).mkdir(exist_ok=True)
        (LIBRARY / INSTALLED / pack).touch()
        sys.path_importer_cache.clear()

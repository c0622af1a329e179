"""Joins JavaScript modules into few files: our own, and the libraries from npm.

For a library, `pins/bundles/NAME.js` exports what we use, and a page that needs it gets it from
`importBundle("NAME")`.
"""

import json
import posixpath
import re
from collections.abc import Iterable
from pathlib import Path

from rollbank_site.errors import BuildError
from rollbank_site.host.builder import tools
from rollbank_site.host.builder.cache import Files, cached, read_tree, write_tree

_BYTES = "--unstable-raw-imports"  # Lets an entry import a file as bytes.
_SHELL = "rollbank_site/runtime/shell/js/"
MAIN = f"{_SHELL}page/main.js"
"""The module that every page starts with."""
_BACKUP = "rollbank_site/records/js/backup.js"  # `store-requests.js` imports it by its address.
_STATIC_IMPORT = re.compile(rb'(?:from|import) ?"(\.[^"]+)"')
_PACKAGE_FOLDER = re.compile(r"node_modules/\.deno/[^/]+/node_modules/(@[^/]+/)?[^/]+")


def make(project: Path) -> Files:
    """Return `bundles/NAME.js` for each entry, and `licences/PACKAGE VERSION` for what they hold.

    `project` is a copy of `pins/` in which the npm packages have been installed.
    """
    files = {}
    for entry in sorted(project.glob("bundles/*.js")):
        made = project / "made" / entry.name
        options = ("--frozen", "--minify", "--platform=browser", "--sourcemap=external", _BYTES)
        doing = f"bundle {entry.stem} (the first build needs a network)"
        tools.deno(doing, "bundle", *options, "--output", made, entry, folder=project)
        files[f"bundles/{entry.name}"] = made.read_bytes()
        for source in json.loads(made.with_suffix(".js.map").read_bytes())["sources"]:
            if found := _PACKAGE_FOLDER.search(source):
                files |= _licence(project / found[0])
    return files


def worker_script(sources: Files, entry: str) -> bytes:
    """Return a worker's modules as one script. `entry` is the first one's path in `shell/js/`."""
    modules = {path: data for path, data in sources.items() if path.startswith(_SHELL)}

    def bundle(folder: Path) -> None:
        write_tree(folder, modules)
        options = ("--no-config", "--platform=browser", "--output", "worker.js")
        tools.deno(f"bundle {entry}", "bundle", *options, _SHELL + entry, folder=folder)

    return (cached(Path(entry).stem, modules, bundle) / "worker.js").read_bytes()


def page_scripts(sources: Files, scripts: Iterable[str]) -> Files:
    """Return `MAIN` and each of the pages' `scripts` at its own path, joined with its imports.

    A module that several of them import goes in a file of its own, so that it runs only once.
    """
    entries = sorted({MAIN, _BACKUP, *scripts})
    modules = {path: data for path, data in sources.items() if path.endswith(".js")}

    def bundle(folder: Path) -> None:
        write_tree(folder / "source", modules)
        options = ("--no-config", "--platform=browser", "--code-splitting", "--outdir", "../made")
        tools.deno(
            "bundle the pages' scripts", "bundle", *options, *entries, folder=folder / "source"
        )

    made = cached("scripts", modules | {"entries": " ".join(entries).encode()}, bundle) / "made"
    return read_tree(made, posixpath.join(posixpath.commonpath(entries), ""))


def with_imports(path: str, scripts: Files) -> list[str]:
    """Return `path`, and the path of each of the `scripts` that it imports."""
    names = map(bytes.decode, _STATIC_IMPORT.findall(scripts[path]))
    folder = posixpath.dirname(path)
    return [path, *(posixpath.normpath(posixpath.join(folder, name)) for name in names)]


def _licence(package: Path) -> Files:
    about = json.loads((package / "package.json").read_bytes())
    texts = [path for path in sorted(package.iterdir()) if path.name.lower().startswith("licen")]
    if not texts:
        raise BuildError(f"The npm package {about['name']} holds no licence.")
    path = f"licences/{about['name']} {about['version']}"
    return {path: b"\n\n".join(text.read_bytes() for text in texts)}

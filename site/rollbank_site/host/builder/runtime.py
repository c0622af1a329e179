"""Pyodide and the libraries, cut down to what the app imports and packed for the browser."""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from rollbank_site.errors import BuildError
from rollbank_site.host.builder import jobs, licences, tools
from rollbank_site.host.builder.cache import Files, cached, read_tree, write_tree
from rollbank_site.host.builder.compression import Pack, compress_once
from rollbank_site.host.builder.downloads import Downloads
from rollbank_site.runtime.worker import extras, packs

HERE = Path(__file__).parent
PACKAGES = "site-packages/"

_SCRIPTS = (
    "bokeh/server/static/js/bokeh.min.js",
    "bokeh/server/static/js/bokeh-widgets.min.js",
    "panel/dist/panel.min.js",
)
_SCRIPT_CHANGES = {
    # Bokeh and Panel ask a CDN for MathJax and icons. A `blob:` address fails with no request.
    b"https://cdn.": b"blob:cdn.",
    # Each script's entry module sets up all its models. `charts.js` runs those when it needs them.
    b"const main = require(entry);": b'const main = require("index"); main.plugins = [];',
    b"plugin = require(plugin_entry);": b"plugin = {}; main.plugins.push(plugin_entry);",
}
_PANEL_STYLES = (
    "panel/dist/css/",
    "panel/dist/bundled/theme/default.css",
    "panel/dist/bundled/theme/native.css",
)
_FONTS = ("fraunces", "nunito")
_FORMULA_FONT = "noto-sans-math/files/noto-sans-math-latin-400-normal.woff2"
# A page fetches the second only if a name on it has a letter such as Ł or ř.
_LETTERS = {"": "latin", "accented/": "latin-ext"}
# Files for servers, compilers, type checkers and test runners, which no browser can use.
_NEVER_USED = re.compile(
    r"(^|/)tests/|\.(pyi|ts|less|map|h|a|c|pxd|pyx)$|\.data/|_tests\.cpython"
    r"|^panel/dist/(?!css/)|^bokeh/server/static/|^numpy/(f2py|_core/include)/"
    r"|\.dist-info/(?!METADATA)"
)
# Data that an imported module may open at any time, and so can't wait among the extras.
_OPENED_LATE = re.compile(r"^(panel/_templates|bokeh/core/_templates)/|^panel/theme/.*\.css$")


# Brotli takes a minute or two to compress these, once, so the packs that can wait are only gzipped.
_IN_BROTLI = ("loader", "wasm", "python", "numpy", "panel", "more", "charts")
_PACKS = "packs/"


def runtime(downloads: Downloads, imports: list[str]) -> tuple[dict[str, Pack], Files]:
    """Return the libraries' packs by name, and their other files, with `licences.txt`.

    Args:
        downloads: Pyodide, the wheels and the typefaces.
        imports: What the app imports as it starts, as `sources.outside_imports` lists it.
    """
    job = {
        "job/imports.json": json.dumps(imports).encode(),
        "job/libraries.py": (HERE.parents[1] / "runtime/worker/libraries.py").read_bytes(),
        "job/rehearsal.py": (HERE / "rehearsal.py").read_bytes(),
    }
    makers = ("runtime.py", "jobs.py", "licences.py", "pyodide.js")
    code = {name: (HERE / name).read_bytes() for name in makers}
    inputs = {**job, **code, **read_tree(HERE / "notices"), downloads.folder.name: b""}
    files = read_tree(
        cached("runtime", inputs, lambda folder: write_tree(folder, _make(downloads, job)))
    )
    return compress_once(_take(files, _PACKS), _IN_BROTLI), files


def _make(downloads: Downloads, job: Files) -> Files:
    packages = downloads.packages()
    pyodide = downloads.pyodide
    contents = {
        "pyodide": _without_source_map((pyodide / "pyodide.mjs").read_bytes()),
        "loader": (pyodide / "pyodide.asm.mjs").read_bytes(),
        "wasm": (pyodide / "pyodide.asm.wasm").read_bytes(),
        "charts": _chart_scripts(packages),
    }
    for name, script in read_tree(downloads.folder / "bundles").items():
        contents[name.removesuffix(".js")] = script
    for name, modules in _split_libraries(downloads, packages, job).items():
        contents[name] = packs.pack(modules)

    files = {_PACKS + name: data for name, data in contents.items()}
    files["licences.txt"] = licences.gather(downloads, packages)
    for name, data in packages.items():
        if name.startswith(_PANEL_STYLES) and name.endswith(".css") and "_mui" not in name:
            files[name.replace("panel/dist/", "panel/")] = data
    files["formulas/noto-sans-math.woff2"] = (downloads.folder / _FORMULA_FONT).read_bytes()
    for font in _FONTS:
        for folder, letters in _LETTERS.items():
            source = downloads.folder / font / f"files/{font}-{letters}-wght-normal.woff2"
            files[f"{folder}{font}.woff2"] = source.read_bytes()
    return files


def _split_libraries(downloads: Downloads, packages: Files, job: Files) -> dict[str, Files]:
    """Sort the libraries' files into packs: four in the order of need, and two that can wait.

    Only `more` and `help` depend on what our own code imports, so a release seldom changes any.
    """
    useful = {name: data for name, data in packages.items() if not _NEVER_USED.search(name)}
    given = {**_installed(useful), **job}
    needed = tools.in_pyodide("trace the imports", downloads.pyodide, "trace_libraries", given)
    for_help, more = _take(needed, jobs.HELP), _take(needed, jobs.MORE)
    needed |= _installed({name: data for name, data in useful.items() if _OPENED_LATE.match(name)})
    rest = {
        name: data
        for name, data in {**downloads.standard_library(), **_installed(useful)}.items()
        if name not in needed and f"{name}c" not in needed and "/_sri/" not in name
    }
    only_in_rest = [name for name in rest if name not in for_help and f"{name}c" not in more]
    more[extras.LIBRARY_INDEX] = index_of({"help": for_help, "extras": only_in_rest})

    starters = set(json.loads(needed.pop(jobs.STARTERS)))
    split: dict[str, Files] = {"python": {}, "numpy": {}, "panel": {}, "more": more}
    for name, data in needed.items():
        if name.startswith(PACKAGES) and not name.startswith(f"{PACKAGES}numpy"):
            split["panel"][name] = data
        elif name in starters or name.endswith(".so"):
            split["python"][name] = data
        else:
            split["numpy"][name] = data
    for name, files in {"help": for_help, "extras": rest}.items():
        split[name] = files | {extras.INSTALLED + name: b""}
    return split


def _take(files: Files, prefix: str) -> Files:
    """Remove the files whose paths start with `prefix`, and return them without it."""
    paths = [path for path in files if path.startswith(prefix)]
    return {path.removeprefix(prefix): files.pop(path) for path in paths}


def _installed(packages: Mapping[str, bytes]) -> Files:
    return {PACKAGES + name: data for name, data in packages.items()}


def index_of(on_demand: Mapping[str, Iterable[str]]) -> bytes:
    """Return the index by which `extras.py` finds the modules in packs that are fetched late."""
    index = {name: sorted(filter(None, map(_module, files))) for name, files in on_demand.items()}
    return json.dumps(index).encode()


def _module(path: str) -> str | None:
    """The name under which the file at `path` is imported, or None if it is data."""
    found = re.fullmatch(
        r"([\w/-]+?)(/__init__)?\.(pyc?|cpython.*\.so)", path.removeprefix(PACKAGES)
    )
    return found[1].replace("/", ".") if found else None


def _without_source_map(script: bytes) -> bytes:
    return re.sub(rb"\n//# sourceMappingURL=\S+\s*$", b"\n", script)


def _chart_scripts(packages: Files) -> bytes:
    """Return Bokeh's and Panel's scripts as one, with `_SCRIPT_CHANGES` made."""
    script = b"\n".join(_without_source_map(packages[name]) for name in _SCRIPTS)
    for old, new in _SCRIPT_CHANGES.items():
        if old not in script:
            raise BuildError(f"Bokeh's and Panel's scripts no longer contain {old.decode()!r}.")
        script = script.replace(old, new)
    return script

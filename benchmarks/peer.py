"""Builds JupyterLite with its Pyodide kernel, so that `benchmarks.start` can time it beside us.

It gets the Pyodide that we use. The packages that its kernel would fetch from Pyodide's CDN come
from PyPI instead, at the versions in Pyodide's lock file, and are served with it.
"""

import hashlib
import json
import shutil
import sys
import venv
from pathlib import Path
from typing import Any

from rollbank_site.host.builder.cache import cached
from rollbank_site.host.builder.downloads import download
from rollbank_site.host.builder.tools import run

PINS = ("jupyterlite-core==0.8.8", "jupyterlite-pyodide-kernel==0.8.8")
KERNELS_PACKAGES = ("micropip", "ipython", "jedi")
# The kernel asks PyPI itself for this one, which the lock file lacks.
COMM = {"name": "comm", "version": "0.2.3", "install_dir": "site", "imports": [], "depends": []}
# The console is the lightest of JupyterLite's pages, and runs a cell that its address names.
PAGE = "repl/index.html?kernel=python&code=print(6*7)"
NOTE_READY = """new MutationObserver(() => {
  if (document.querySelector(".jp-OutputArea-output")?.textContent.trim() !== "42") return;
  window.readyAt ??= performance.now();
}).observe(document, { subtree: true, childList: true })"""


def built() -> Path:
    """Return the folder of the built JupyterLite. Only the first call needs a network."""
    return cached("jupyterlite", {"": Path(__file__).read_bytes()}, _build) / "site"


def _build(folder: Path) -> None:
    venv.create(folder / "venv", with_pip=True)
    python = folder / "venv/bin/python"
    run("install JupyterLite", python, "-m", "pip", "install", *PINS)
    # JupyterLite finds Pyodide by itself in the `static/pyodide` of the folder that it builds from.
    _add_packages(shutil.copytree(download().pyodide, folder / "source/static/pyodide"))
    options = ("--output-dir", folder / "site", "--no-sourcemaps")
    command = (python, "-m", "jupyterlite_core", "build", *options)
    run("build JupyterLite", *command, folder=folder / "source")
    for used in ("venv", "source"):
        shutil.rmtree(folder / used)


def _add_packages(pyodide: Path) -> None:
    """Put the kernel's wheels beside Pyodide, and have its lock file name them."""
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    packages: dict[str, Any] = {"comm": COMM}
    waiting = list(KERNELS_PACKAGES)
    while waiting:
        if (name := waiting.pop().lower().replace("_", "-")) not in packages:
            packages[name] = lock["packages"][name]
            waiting += packages[name]["depends"]
    pip = (sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:")
    wanted = [f"{name}=={package['version']}" for name, package in packages.items()]
    for_browser = ("--platform=any", "--python-version=3.14")
    run("download the kernel's packages", *pip, *for_browser, "--dest", pyodide, *wanted)
    wheels = {path.name.split("-")[0].lower(): path for path in pyodide.glob("*.whl")}
    for name, package in packages.items():
        wheel = wheels[name.replace("-", "_")]
        package.update(file_name=wheel.name, sha256=hashlib.sha256(wheel.read_bytes()).hexdigest())
    (pyodide / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": packages}))

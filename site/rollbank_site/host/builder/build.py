"""Puts the site together.

index.html, lessons/..., play/...   pages, under addresses that never change
static/HASH/                        our scripts, styles and Python
runtime/HASH/                       a library's pack, or the typefaces; these seldom change
"""

import re
from collections.abc import Callable
from pathlib import Path

from rollbank_lessons.kit.styles import stylesheet
from rollbank_lessons.kit.templates import template_of
from rollbank_site.host.builder import bundles, licences, offline, output, sources
from rollbank_site.host.builder.app_pack import app_packs
from rollbank_site.host.builder.cache import Files, digest
from rollbank_site.host.builder.compression import Pack, checksum
from rollbank_site.host.builder.downloads import download
from rollbank_site.host.builder.own_files import OwnFiles
from rollbank_site.host.builder.prerender import load_site, prerender
from rollbank_site.host.builder.runtime import runtime
from rollbank_site.website import Site

_EARLY = "rollbank_site/runtime/shell/js/early.js"


def build(
    out: Path, progress: Callable[[str], None] = lambda _: None, if_stale: bool = False
) -> None:
    """Write the site to `out`, replacing an earlier build only once the new one is whole.

    `progress` is told of each step. With `if_stale`, a build that is up to date is left alone.
    """
    output.earlier_build(out)  # A refusal should come before the wait.
    site = load_site()
    own = sources.read_sources()
    for page in site.pages.values():
        own |= page.bundled()
    release = digest({**own, **_page_inputs(site)})
    if if_stale and output.is_current(out, release):
        return

    progress("Fetching Pyodide and the packages (first build only)")
    downloads = download()
    # This comes early, so that a mistake in a lesson is reported before its imports are packed.
    progress("Running the lessons")
    offered: Files = {}
    for page in site.pages.values():
        offered |= page.downloads()
    progress("Packing the libraries (the first build takes a minute or two)")
    browser = sources.for_browser(own)
    for page in site.pages.values():  # The browser gets each page's own template ready-filled.
        if hasattr(page, "template"):
            browser.pop(template_of(type(page)), None)
    library_packs, libraries = runtime(downloads, sources.outside_imports(browser))
    progress("Compiling the app")
    own_files = OwnFiles(browser)
    packs = {
        f"runtime/{digest({name: pack.file})}/{name}.bin": pack
        for name, pack in library_packs.items()
    }
    for name, pack in app_packs(downloads, browser, own_files).items():
        packs[f"static/{release}/{name}.bin"] = pack
    static = {path: data for path, data in own.items() if _is_static(path)}
    scripts = (script for page in site.pages.values() for script in page.scripts)
    static |= bundles.page_scripts(own, scripts)
    static["worker.js"] = bundles.worker_script(own, "worker/worker.js")

    files = {"licences.txt": licences.own(own) + libraries.pop("licences.txt"), ".nojekyll": b""}
    folders = {"runtime": f"runtime/{digest(libraries)}/", "static": f"static/{release}/"}
    static["site.css"] = _styles(f"../../{folders['runtime']}")
    files |= {folders["runtime"] + path: data for path, data in libraries.items()}
    files |= {folders["static"] + path: data for path, data in static.items()}
    files |= {path: pack.file for path, pack in packs.items()}
    config = {"release": release, "packs": _described(packs), **folders}

    progress(f"Writing {len(site.pages)} pages")
    # Pages name these at once, which saves finding each through the one that imports it.
    modules = bundles.with_imports(bundles.MAIN, static)
    for page in site.pages.values():
        imports = own_files.imports_of(page)
        html = prerender(page, site, config, modules, imports, own_files.packs_of(imports))
        files[f"{page.path}index.html"] = html.encode()
    files |= offered
    for page in site.pages.values():
        page.check(files)
    files |= offline.files(files, packs, own, config)

    progress(f"Saving {sum(map(len, files.values())) / 1e6:.1f} MB")
    output.write_site(out, files, release)


def _described(packs: dict[str, Pack]) -> dict[str, dict[str, object]]:
    """Each pack's path, sizes in bytes and checksum, by name, for `config.js`."""
    described: dict[str, dict[str, object]] = {}
    for path, pack in packs.items():
        about: dict[str, object] = {"size": len(pack.file), "fullSize": len(pack.contents)}
        if pack.brotli:
            about["brotliSize"] = int.from_bytes(pack.file[-4:], "little")  # Gzip ends with it.
            about["checksum"] = checksum(pack.contents)
        described[Path(path).stem] = {"path": path, **about}
    return described


def _page_inputs(site: Site) -> Files:
    return {f"page {page.path}": page.fingerprint() for page in site.pages.values()}


def _is_static(path: str) -> bool:
    return path.endswith((".svg", ".png")) or path == _EARLY


def _styles(runtime_folder: str) -> bytes:
    css = stylesheet(("rollbank_lessons", "rollbank_site")).replace("RUNTIME/", runtime_folder)
    css = re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL)
    return re.sub(r"\s*\n\s*", "\n", css).encode()

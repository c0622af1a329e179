"""The service worker and the manifest, which let the site work offline and be installed."""

import json
from collections.abc import Mapping

from rollbank_site.host.builder.bundles import worker_script
from rollbank_site.host.builder.cache import Files, digest
from rollbank_site.host.builder.compression import Pack, checksum

_SHELL = "rollbank_site/runtime/shell/"
_HASHED_FOLDERS = ("static/", "runtime/")


def files(
    site: Files, packs: Mapping[str, Pack], sources: Files, config: Mapping[str, object]
) -> Files:
    """Return `manifest.json` and `service-worker.js`.

    Args:
        site: Every other file of the site.
        packs: Those of them that are packs, by path.
        sources: Our source files, among which are the templates of these two.
        config: The pages' settings, of which this uses `release` and `static`.
    """
    icons = f"{config['static']}{_SHELL}"
    manifest = sources[f"{_SHELL}manifest.json"].replace(b"ICONS/", icons.encode())
    kept = {path: data for path, data in sorted(site.items()) if _is_kept(path)}
    kept["manifest.json"] = manifest
    constants = {
        "RELEASE": config["release"],
        "BUILD": digest(kept),
        "FILES": {path: _hashes(path, data, packs) for path, data in kept.items()},
        "OPTIONAL": [path for path in kept if not (_is_page(path) or _is_hashed(path))],
    }
    header = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in constants.items())
    worker = header.encode() + worker_script(sources, "service-worker.js")
    return {"manifest.json": manifest, "service-worker.js": worker}


def _is_kept(path: str) -> bool:
    """The wheel is left out: it is large, and installing it needs a network anyway."""
    return not path.startswith(".") and not path.endswith(".whl.bin")


def _is_page(path: str) -> bool:
    return path.endswith("index.html")


def _is_hashed(path: str) -> bool:
    return path.startswith(_HASHED_FOLDERS)


def _hashes(path: str, data: bytes, packs: Mapping[str, Pack]) -> list[str]:
    """A page has none, since it is checked by the release that it names."""
    if _is_page(path):
        return []
    return packs[path].hashes() if path in packs else [checksum(data)]

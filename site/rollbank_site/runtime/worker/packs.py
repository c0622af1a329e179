"""Many files as one: a 4-byte length, a JSON list of `[path, size]`, then the contents.

Gzipped whole, this is smaller than a zip, and `packs.js` unpacks it without copying.
"""

import json
from collections.abc import Iterator, Mapping
from io import BufferedIOBase, BytesIO


def pack(files: Mapping[str, bytes]) -> bytes:
    """Join `files`, which maps each path to its contents, into one pack."""
    paths = sorted(files)
    index = json.dumps([[path, len(files[path])] for path in paths]).encode()
    return b"".join([len(index).to_bytes(4, "little"), index, *(files[path] for path in paths)])


def unpack(data: bytes) -> dict[str, bytes]:
    """Return the contents of each file in the pack `data`, by path."""
    return dict(read_files(BytesIO(data)))


def read_files(stream: BufferedIOBase) -> Iterator[tuple[str, bytes]]:
    """Yield the path and contents of each file in a pack, holding only one at a time."""
    for path, size in json.loads(stream.read(int.from_bytes(stream.read(4), "little"))):
        yield path, stream.read(size)
    stream.read()  # A gzip stream compares its checksum on reaching its end.

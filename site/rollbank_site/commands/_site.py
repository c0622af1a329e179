"""What `build` and `serve` share."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Options that change what is built."""


def build(args: argparse.Namespace, out: Path, if_stale: bool = False) -> None:
    from rollbank_site.builder import build

    build.build(out, lambda line: print(line, flush=True), if_stale=if_stale)

"""A teacher's lesson, built by the command and used in the browser."""

import gzip
import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rollbank_site.host.builder.cache import read_tree
from rollbank_site.host.cli import main
from tests.browser.harness import serve

SECRET = b"the-marks-of-" + b"class-7"
LESSON = f"""
```{{code-cell}}
:tags: [remove-cell]
import random
import numpy as np
from rollbank_lessons import Question, Quiz
a, b = random.randint(1, 10**6), int(np.random.default_rng().integers(10**6))  # {SECRET.decode()}
```

You rolled {{eval}}`a` and {{eval}}`b`. Print [the sheet](<my sheet.pdf>).

```{{code-cell}}
:tags: [remove-input]
print("Total", a + b)
```

```{{code-cell}}
print("Read", open("rolls.csv").read())
```

```{{code-cell}}
:tags: [hide-cell]
print("The hidden solution")
```

+++ {{"tags": ["remove-cell"]}}

{SECRET.decode()}

```{{code-cell}}
:tags: [hide-input]
Quiz("quiz", Question("What is the total?", right=a + b, why="You added them."))
```
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    (folder / "my-dice.md").write_text(LESSON)
    (folder / "rolls.csv").write_text("3,5")
    (folder / "my sheet.pdf").write_text("%PDF")
    for name in ("notes.md", "marks.csv"):
        (folder / name).write_bytes(SECRET)
    out = tmp_path_factory.mktemp("www") / "site"
    assert main(["build", str(out), "--lessons", str(folder)]) == 0
    return out


def contents(file: Path):
    if zipfile.is_zipfile(file):
        with zipfile.ZipFile(file) as archive:
            return b"".join(archive.read(name) for name in archive.namelist())
    data = file.read_bytes()
    return gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data


def test_nothing_private_is_in_any_file_of_the_site(site):
    files = {file.name: contents(file) for file in site.rglob("*") if file.is_file()}
    assert [name for name, data in files.items() if SECRET in data] == []
    assert b"The hidden solution" in files["app.bin"], "the search sees inside the packs"


def test_a_release_that_changes_only_our_own_files_has_the_same_libraries(site, built):
    assert read_tree(site / "static").keys().isdisjoint(read_tree(built / "static"))
    assert read_tree(site / "runtime") == read_tree(built / "runtime")


def test_the_prose_agrees_with_the_cells_and_the_files_are_there(site, new_tab):
    with serve(site) as server:
        tab = new_tab(server.address)
        totals = set()
        for _ in range(2):
            page = tab.open("lessons/my-dice/")
            rolled = page.get_by_text("You rolled").inner_text().replace(",", "")
            total = sum(map(int, re.findall(r"\d+", rolled)))
            totals.add(total)
            expect(page.locator(".step > .output-text").first).to_have_text(f"Total {total}")
            tab.open("lessons/")
        assert len(totals) == 2

        page = tab.open("lessons/my-dice/")
        rolled = page.get_by_text("You rolled").inner_text().replace(",", "")
        page.get_by_placeholder("Your answer").fill(str(sum(map(int, re.findall(r"\d+", rolled)))))
        tab.press("Check")
        expect(page.get_by_text("You added them.")).to_be_visible()

        expect(page.locator(".cell .printed")).to_have_text("Read 3,5")
        expect(page.get_by_text("The hidden solution")).to_have_count(0)
        with page.expect_download() as sheet:
            page.get_by_role("link", name="the sheet").click()
        assert sheet.value.suggested_filename == "my sheet.pdf"
        assert sheet.value.path().read_text() == "%PDF"
        assert tab.complaints == []
        server.shutdown()

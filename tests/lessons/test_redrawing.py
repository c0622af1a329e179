"""What a click must not do, because it is slow in a browser."""

import re
from itertools import count
from math import isnan, nan
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from bokeh.models import GlyphRenderer

import rollbank
import rollbank_lessons
import rollbank_site
from rollbank_lessons.kit import Chart, Colours, Figure
from rollbank_lessons.kit import figure as figure_module

COLOURS = Colours(*["#123456"] * 11)


class Dots(Chart):
    def build(self, source, colours):
        plot = self.blank_plot(colours)
        plot.scatter("x", "y", source=source)
        return plot


def test_long_columns_of_numbers_are_sent_as_arrays_with_the_same_values():
    chart, whole = Dots("Dots", "x", "y"), list(range(20))
    others = {"words": ["a"] * 20, "flags": [True] * 20, "gaps": [None, *whole[1:]]}
    chart.update({"x": whole, "y": [nan, *whole[1:]], "lines": [whole] * 20, **others}, "Dots.")
    chart.draw(COLOURS)
    sent = chart.plot.select_one(GlyphRenderer).data_source.data
    assert all(isinstance(each, np.ndarray) for each in (sent["x"], sent["y"], *sent["lines"]))
    assert list(sent["x"]) == list(sent["lines"][0]) == whole and isnan(sent["y"][0])
    assert {name: sent[name] for name in others} == others
    assert chart.csv().splitlines()[2].startswith("1,1,")


def test_build_reads_the_columns_as_they_were_given_and_may_add_one():
    class Labelled(Dots):
        def build(self, source, colours):
            assert source.data["x"]
            source.data["label"] = [str(x) for x in source.data["x"]]
            return super().build(source, colours)

    chart = Labelled("Dots", "x", "y")
    chart.update({"x": range(12), "y": range(12)}, "Dots.")
    chart.draw(COLOURS)
    assert chart.plot.select_one(GlyphRenderer).data_source.data["label"][:2] == ["0", "1"]


def test_the_first_slice_of_a_run_is_the_shortest(monkeypatch):
    ticks, steps = count(), []
    monkeypatch.setattr(figure_module, "time", SimpleNamespace(perf_counter=lambda: next(ticks)))
    monkeypatch.setattr(figure_module, "SLICE_SECONDS", 30)
    figure = Figure()
    figure.stream(map(steps.append, count()))
    assert len(steps) == 10
    figure.work()
    assert len(steps) == 40


def test_no_page_uses_numpys_random_numbers():
    """They are in the largest pack, which a click would have to download and install."""
    folders = [Path(each.__file__).parent for each in (rollbank, rollbank_lessons, rollbank_site)]
    files = [file for folder in folders for file in folder.rglob("*.py")]
    use = re.compile(r"\b(np|numpy)\.random\.|numpy\.random import|import numpy\.random")
    assert files and [file for file in files if use.search(file.read_text("utf-8"))] == []

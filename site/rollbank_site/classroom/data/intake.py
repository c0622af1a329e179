"""The sheets that wait to be added to the class data, and what adding them would do."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import param

from rollbank_lessons.kit import Upload, action
from rollbank_site.classroom.data import layouts
from rollbank_site.classroom.data.experiments import EXPERIMENTS, Experiment, Sample
from rollbank_site.classroom.data.saved import ClassData
from rollbank_site.classroom.data.tallies import read_samples
from rollbank_site.classroom.preview import Preview
from rollbank_site.classroom.roster import LONGEST_NAME
from rollbank_site.classroom.sheet import Layout, LeftOut
from rollbank_site.errors import InputError

NEW = {"add": "Add", "leave": "Leave out"}
SAME = {"leave": "Already in the pool: leave out", "add": "Another pupil: add"}
CHANGED = {"replace": "Replace their earlier tally", "add": "Add as well", "leave": "Leave out"}
_COPY_MARKS = re.compile(r"^copy of |( - copy| copy)?( ?\(\d+\))?$", re.IGNORECASE)


class TalliesPreview(Preview):
    directions = layouts.DIRECTIONS

    picked: Any = param.Selector(objects=["", *EXPERIMENTS], label="Experiment")
    samples: list[Sample] = param.List()  # type: ignore[assignment]
    fates: Any = param.Dict({}, doc="What the teacher chose to do with each sample, by its place.")

    def __init__(self, source: Upload | str, chosen: Experiment) -> None:
        self._chosen = self.experiment = chosen
        super().__init__(source)

    @property
    def roles(self) -> dict[str, str]:
        return layouts.roles_for(self.layout.direction, self.experiment)

    @property
    def experiment_shown(self) -> str:
        """The experiment's slug, or "" while the teacher has still to choose it."""
        unknown = self.layout and self.layout.doubt == layouts.WHICH_EXPERIMENT
        return "" if unknown else self.experiment.slug

    @property
    def experiment_choices(self) -> dict[str, str]:
        titles = {slug: experiment.title for slug, experiment in EXPERIMENTS.items()}
        return titles if self.experiment_shown else {"": "Choose one"} | titles

    @action
    def decide(self, fields: dict[str, str]) -> None:
        self.fates = fields

    @param.depends("picked", watch=True)
    def _pick(self) -> None:
        self._guess_again()

    def _guess(self) -> Layout:
        self.rows = layouts.rows_of(self.sheet)
        chosen = EXPERIMENTS.get(self.picked, self._chosen)
        layout, guessed = layouts.guess_layout(self.rows, chosen, self.direction, self.heading)
        self.experiment = chosen if self.picked else guessed
        answered = self.picked and layout.doubt == layouts.WHICH_EXPERIMENT
        return replace(layout, doubt="") if answered else layout

    def _read(self, layout: Layout) -> list[LeftOut]:
        self.param.update(samples=[], fates={})
        tallies, left_out = read_samples(self.rows, layout, self.experiment)
        self.samples = tallies.samples
        return left_out


class Arrival(NamedTuple):
    """A sample that waits to be added."""

    sample: Sample
    choices: Mapping[str, str]
    """What can be done with it, each with its words. The first is the default."""
    fate: str
    earlier: Sample | None
    """The sample in the pool that seems to be the same pupil's."""


def arrivals(preview: TalliesPreview, data: ClassData, comes_alone: bool) -> list[Arrival]:
    """Match each of a sheet's samples with at most one that `data` holds already.

    A sheet that `comes_alone` may be an earlier one under another file name, or under none.
    """
    if preview.fault or not preview.experiment_shown:
        return []
    samples = list(preview.samples)
    is_one_nameless_tally = len(samples) == 1 and not samples[0].name
    if is_one_nameless_tally:
        stem = preview.file_name.rpartition(".")[0] or preview.file_name
        samples = [samples[0]._replace(name=stem[-LONGEST_NAME:])]
    earlier = [data.earlier(preview.experiment, sample.name) for sample in samples]
    if is_one_nameless_tally and comes_alone:
        earlier[0] += _possible_originals(samples[0].name, preview.experiment, data)
    matches: dict[int, Sample] = {}
    for place, sample in enumerate(samples):
        same = [s for s in earlier[place] if s.counts == sample.counts]
        _match(matches, place, same)
    # Many pupils' files have the same name, so only a name in the sheet marks a changed tally.
    for place, sample in enumerate(preview.samples):
        _match(matches, place, earlier[place] if sample.name else [])
    result = []
    for place, sample in enumerate(samples):
        match = matches.get(place)
        choices = NEW if match is None else SAME if match.counts == sample.counts else CHANGED
        fate = preview.fates.get(str(place), "")
        result.append(
            Arrival(sample, choices, fate if fate in choices else next(iter(choices)), match)
        )
    return result


class Plan(NamedTuple):
    by_sheet: list[list[Arrival]]
    result: ClassData
    """The class data as it would be afterwards."""
    fault: str
    """Why the plan can't be carried out, if it can't."""

    def total(self, fate: str) -> int:
        return sum(each.fate == fate for sheet in self.by_sheet for each in sheet)

    @property
    def summary(self) -> str:
        lines = {"add": "New samples: {}.", "replace": "Replaced: {}.", "leave": "Not added: {}."}
        totals = {fate: self.total(fate) for fate in lines}
        return " ".join(lines[fate].format(total) for fate, total in totals.items() if total)

    @property
    def why_not(self) -> str:
        changes = self.total("add") + self.total("replace")
        return self.fault or ("" if changes else "There is nothing new to add.")


def plan(previews: Sequence[TalliesPreview], data: ClassData) -> Plan:
    """Work out what adding the sheets to `data`, one after another, would do."""
    by_sheet, fault = [], ""
    for preview in previews:
        experiment = preview.experiment
        waiting = arrivals(preview, data, comes_alone=len(previews) == 1)
        by_sheet.append(waiting)
        new_counts = {
            each.earlier: each.sample.counts for each in waiting if each.fate == "replace"
        }
        pool = [Sample(s.name, new_counts.get(s, s.counts)) for s in data.pool(experiment)]
        added = [each.sample for each in waiting if each.fate == "add"]
        try:
            if added or new_counts:
                data = data.holding(experiment, pool).adding(experiment, added)
        except InputError as error:
            fault = str(error)
    return Plan(by_sheet, data, fault)


def _possible_originals(file_stem: str, experiment: Experiment, data: ClassData) -> list[Sample]:
    """A paste may be of any earlier file. A file may have been pasted, or be a copy of a file."""
    if not file_stem:
        return list(data.pool(experiment))
    return data.earlier(experiment, _COPY_MARKS.sub("", file_stem)) + data.earlier(experiment, "")


def _match(matches: dict[int, Sample], place: int, candidates: Sequence[Sample]) -> None:
    free = [sample for sample in candidates if sample not in matches.values()]
    if free:
        matches.setdefault(place, free[0])

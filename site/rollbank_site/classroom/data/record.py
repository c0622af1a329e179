"""The class data as it is saved: a pool of samples for each experiment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from rollbank_site.classroom.data.experiments import EXPERIMENTS, Experiment, Sample
from rollbank_site.classroom.roster import told_apart
from rollbank_site.errors import InputError

NAME = "class-data"
VERSION = 1
MOST_SAMPLES = 200


@dataclass(frozen=True)
class Record:
    chosen: Experiment = EXPERIMENTS["colour-1"]
    pools: Mapping[Experiment, tuple[Sample, ...]] = field(default_factory=dict)

    @property
    def samples(self) -> tuple[Sample, ...]:
        return self.pools.get(self.chosen, ())

    def choosing(self, experiment: Experiment) -> Self:
        return replace(self, chosen=experiment)

    def holding(self, samples: Sequence[Sample]) -> Self:
        """With these as the chosen experiment's samples."""
        pools = {**self.pools, self.chosen: tuple(samples)}
        return replace(self, pools={each: pool for each, pool in pools.items() if pool})

    def adding(self, experiment: Experiment, samples: Sequence[Sample]) -> Self:
        """With more samples, each under a name of its own, and their experiment chosen."""
        had = self.pools.get(experiment, ())
        if len(had) + len(samples) > MOST_SAMPLES:
            raise InputError(f"That would go over the limit of {MOST_SAMPLES} samples.")
        names = told_apart(
            (sample.name or f"Sample {n}" for n, sample in enumerate(samples, len(had) + 1)),
            taken=(sample.name for sample in had),
        )
        named = (Sample(name, s.counts) for name, s in zip(names, samples, strict=True))
        return self.choosing(experiment).holding((*had, *named))

    def to_data(self) -> dict[str, object]:
        pools = {each.slug: pool for each, pool in self.pools.items()}
        return {"chosen": self.chosen.slug, "pools": pools}

    @classmethod
    def from_data(cls, _version: int, data: Any) -> Self:
        record = cls()
        for slug, pool in data["pools"].items():
            experiment = EXPERIMENTS[slug]
            samples = [Sample(name, tuple(counts)) for name, counts in pool]
            if not all(_fits(sample, experiment) for sample in samples):
                raise ValueError("This is not a tally.")
            record = record.adding(experiment, samples)
        return record.choosing(EXPERIMENTS[data["chosen"]])


def _fits(sample: Sample, experiment: Experiment) -> bool:
    whole = all(type(count) is int and count >= 0 for count in sample.counts)
    sized = len(sample.counts) == len(experiment.outcomes)
    return isinstance(sample.name, str) and whole and sized and sample.rolls > 0

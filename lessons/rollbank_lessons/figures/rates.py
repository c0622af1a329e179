"""A chart of how often one thing happens under each of several conditions."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from rollbank_lessons.kit import Frequencies, numbers


class BustRates(Frequencies):
    """Each bar is the share of its own rolls that were busts, so the bars don't add up to one."""

    def __init__(self, title: str, x_label: str) -> None:
        super().__init__(title, x_label)
        self.y_label = "Share that bust"
        self.rolls: list[int] = []

    def compare(
        self,
        exact: Mapping[int, Fraction | float],
        busts: Mapping[int, int],
        rolls: Mapping[int, int],
    ) -> None:
        """All three are keyed by the condition; `exact` sets the order."""
        names = list(map(str, exact))
        if self.plot is not None:
            self.plot.xaxis.axis_label = self.x_label
            self.plot.x_range.factors = names
        self.exact = dict(zip(names, exact.values(), strict=True))
        self.counts = {str(key): busts.get(key, 0) for key in exact}
        self.rolls = [rolls.get(key, 0) for key in exact]
        tallies = list(zip(self.counts.values(), self.rolls, strict=True))
        data: dict[str, Sequence[object]] = {
            "outcome": names,
            "observed": [bust / (total or 1) for bust, total in tallies],
            "exact": [float(chance) for chance in exact.values()],
            "seen": [f"{bust:,} of {total:,}" for bust, total in tallies],
            "chance": [numbers.chance(chance) for chance in exact.values()],
        }
        listed = "; ".join(f"{name}: {numbers.percent(p)}" for name, p in self.exact.items())
        text = f"The exact chance of a bust, by {self.x_label.lower()}. {listed}."
        if all(self.rolls):
            shares = "; ".join(numbers.percent(bust / total) for bust, total in tallies)
            text += f" What happened, in the same order: {shares}."
        self.update(data, text)

    def rows(self) -> Sequence[Sequence[object]]:
        columns = self.counts.values(), self.data["observed"], self.exact.values()
        return [
            [self.x_label, "Rolls", "Busts", "Observed share", "Exact chance"],
            *zip(self.exact, self.rolls, *columns, strict=True),
        ]

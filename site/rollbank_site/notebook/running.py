"""A lesson's own cells, run from the top as its page opens."""

import random

from rollbank_lessons.kit import Figure, Visit
from rollbank_site.notebook.cell import CellOutput
from rollbank_site.notebook.kernel import Kernel
from rollbank_site.notebook.lesson import Cell
from rollbank_site.notebook.output import Output


class Run:
    def __init__(self, visit: Visit) -> None:
        self.kernel = Kernel()
        random.seed(0 if visit.still else visit.seed)

    def output(self, cell: Cell) -> Output:
        output = Output()
        if cell.look == "editable" and cell.source:
            self.kernel.count += 1
        before = dict(self.kernel.namespace)
        self.kernel.run(cell.source, cell.key, output)
        for name, value in self.kernel.namespace.items():
            if name not in before or before[name] is not value:
                self.kernel.provided.pop(name, None)
                if cell.look != "editable":
                    self.kernel.provided[name] = value
        return output

    def live(self, cell: Cell, output: Output) -> Figure | None:
        """What to mount for a cell. Each mount takes time, so plain folded output needs none."""
        if cell.look == "editable":
            return CellOutput(cell, self.kernel, output if cell.shows else Output())
        if not (cell.shows and output.live):
            return None
        if len(output.live) == 1 and isinstance(output.live[0], Figure) and not output.html():
            return output.live[0]
        return CellOutput(cell, self.kernel, output)

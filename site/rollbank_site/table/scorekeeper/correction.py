"""Correcting an earlier turn: what it would change, on the sheet and in the present turn."""

from dataclasses import dataclass
from functools import cached_property

from rollbank_site.table.scorekeeper import wording
from rollbank_site.table.scorekeeper.pad import Pad
from rollbank_site.table.scorekeeper.sheet import Entry, Line, Sheet


@dataclass(frozen=True)
class Correction:
    """An earlier turn that is being entered again. It changes neither `sheet` nor `present`."""

    sheet: Sheet
    line: Line
    """The turn as the sheet has it."""
    pad: Pad
    """The pad on which it is entered again."""
    present: Pad
    """The pad of the turn that is being played meanwhile."""
    entry: Entry | None = None
    """The new turn, once it is finished. The properties below need it."""

    @cached_property
    def corrected(self) -> Sheet:
        """The sheet with the new turn."""
        assert self.entry is not None
        return self.sheet.corrected(self.line.number, self.entry)

    @property
    def consequences(self) -> list[str]:
        """A sentence for each thing that would change, other than the scores."""
        sentences = wording.consequences(self.sheet, self.corrected)
        if not (self.sheet.bots_turn or self._present_fits):
            sentences.append("What has been entered of the present turn is cleared.")
        return sentences

    def next_pad(self) -> Pad:
        """Return the present turn's pad for the corrected sheet. A bot starts its turn again."""
        keeps_draft = self._present_fits and not self.sheet.bots_turn
        draft = self.present.draft if keeps_draft else None
        pad = Pad(self.corrected.match, self.present.by_dice, draft)
        pad.suggested = self.present.suggested
        return pad

    @property
    def _present_fits(self) -> bool:
        return self.present.draft.fits(self.corrected.match)

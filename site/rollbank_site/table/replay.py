"""A finished game from a link, to step through. Nothing of it is saved."""

from rollbank_lessons.kit import action
from rollbank_site.table import felt
from rollbank_site.table.game import Game
from rollbank_site.table.table import Table


class Replay(Table):
    replaying = True

    def __init__(self, recording: Game) -> None:
        self.recording, self.running = recording, False
        super().__init__(recording.rules, linked=recording)

    def _load(self) -> None:
        self.go_to(0)

    def save(self) -> None:
        """A replay has nothing to save."""

    @property
    def finished(self) -> Game:
        return self.recording

    @property
    def bots_turn(self) -> bool:
        return False

    @property
    def persons_turn(self) -> bool:
        return False

    @action
    def go_to(self, moves: int) -> None:
        self.lay_out(self.recording.until(max(moves, 0)))
        self.running &= not self.match.over
        if not self.match.over:
            coming = self.recording.steps[len(self.game.steps)]
            self.picked = felt.places_of(self.match, coming.move)

    @action
    def step(self, by: int) -> None:
        self.running = False
        self.go_to(len(self.game.steps) + by)

    @action
    def watch(self) -> None:
        self.running = not self.running
        if self.running:
            self.go_to(0 if self.match.over else len(self.game.steps) + 1)

"""Making moves: people's by their buttons, and bots' at a pace that can be watched."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

import param

from rollbank import (
    Bank,
    Choice,
    Keep,
    Match,
    Move,
    Perfect,
    Phase,
    Roll,
    RuleError,
    Scoring,
    is_solved,
    solving,
)
from rollbank_lessons.kit import REDRAW, Figure, action
from rollbank_site.table import felt, narration
from rollbank_site.table.game import BOTS, Game

PAUSES = {"slow": 3600, "steady": 2000, "fast": 600}
"""Milliseconds between a bot's moves."""


def must_solve(match: Match) -> bool:
    """Whether advice must wait for a win table. Greed's are never solved in the browser."""
    return not (match.rules.chooses or match.final_round or is_solved(match.rules))


class Playing(Figure):
    """A game under way. Buttons carry its `stamp`, so a press counts only where it was meant."""

    pace: "param.Selector[str]" = param.Selector(default="steady", objects=list(PAUSES))
    cup = param.Boolean(False, doc="Whether the dice come from the Twist and Tumble cup.")
    shortcuts = param.Boolean(True)

    game: Game

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self._jobs: deque[Iterator[object]] = deque()
        self.solved: float | None = None
        """The fraction done, while the rules are being solved."""
        self.skipping = False

    def lay_out(self, game: Game) -> None:
        """Put a game on the table, with nothing half done."""
        self.game = game
        self.picked: frozenset[int] = frozenset()
        self.to_roll = game.match.turn.left
        self.tidied = True
        """False while greens lie where they fell, or a second tap could follow the last move."""
        self.intent: Choice | None = None
        """What the bot is about to do."""

    def save(self) -> None:
        """Called whenever this table has changed the game."""

    def make(self, move: Move) -> None:
        self.lay_out(self.game.play(move))
        self.save()
        step = self.game.steps[-1]
        scored = isinstance(move, Roll) and step.scoring and step.scoring.points
        self.tidied = not (scored or self.match.over)
        if self.bots_turn and not step.ends_turn and not self.skipping:
            self.intent = BOTS[self.game.mover.bot].choose(self.match)
            self.picked = felt.places_of(self.match, self.intent.move)

    # What the template shows.

    @property
    def match(self) -> Match:
        return self.game.match

    @property
    def bots_turn(self) -> bool:
        return not self.match.over and bool(self.game.mover.bot)

    @property
    def persons_turn(self) -> bool:
        return not (self.match.over or self.game.mover.bot) and self.solved is None

    @property
    def pause(self) -> int:
        return PAUSES[self.pace]

    @property
    def can_roll(self) -> bool:
        return self.persons_turn and bool(self.match.dice_choices)

    @property
    def can_bank(self) -> bool:
        return self.persons_turn and self.match.phase is Phase.ROLL_OR_BANK

    @property
    def can_pick(self) -> bool:
        return self.persons_turn and self.match.phase is Phase.KEEP

    @property
    def choice(self) -> tuple[Scoring | None, str]:
        """What the picked dice are worth, or else why they can't be kept."""
        if not (self.picked and self.can_pick):
            return None, ""
        dice = "".join(felt.laid_out(self.match)[place] for place in self.picked)
        try:
            return self.game.rules.score(dice, self.match.rolled, self.match.turn), ""
        except RuleError as error:
            return None, str(error)

    @property
    def prompt(self) -> str:
        return narration.prompt(self.game, self.to_roll) if self.persons_turn else ""

    # A person's moves.

    def propose(self, move: Move) -> None:
        """A person has asked for a legal move."""
        self.make(move)

    @action
    def roll(self, stamp: str) -> None:
        if stamp == self.game.stamp and self.can_roll:
            self.propose(Roll(self.to_roll))

    @action
    def bank(self, stamp: str) -> None:
        if stamp == self.game.stamp and self.can_bank:
            self.propose(Bank())

    @action
    def keep(self, stamp: str) -> None:
        if stamp == self.game.stamp and (scoring := self.choice[0]):
            self.propose(Keep(scoring.dice))

    @action
    def pick(self, place: int) -> None:
        if self.can_pick and place in range(len(self.match.rolled)):
            self.picked ^= {place}

    @action
    def pick_face(self, face: str) -> None:
        """Pick one more die of a face or, when all are picked, put them back."""
        if self.can_pick:
            alike = {n for n, die in enumerate(felt.laid_out(self.match)) if die == face}
            rest = alike - self.picked
            self.picked = self.picked | {min(rest)} if rest else self.picked - alike

    @action
    def pick_most(self) -> None:
        if self.can_pick:
            self.picked = felt.places(self.match, self.match.keeps[0].dice)

    @action
    def change_dice(self, by: int) -> None:
        if self.can_roll and self.to_roll + by in self.match.dice_choices:
            self.to_roll += by

    @action
    def tidy(self, stamp: str) -> None:
        self.tidied |= stamp == self.game.stamp

    # A bot's moves.

    @action
    def advance(self, stamp: str) -> None:
        if stamp == self.game.stamp and self.bots_turn and not self.skipping:
            self._for_bot(self._move_bot)

    @action
    def skip(self) -> None:
        """Play on until it is a person's turn."""
        if self.bots_turn and not self.skipping and self.solved is None:
            self.skipping = True
            self.run(self._skip(), first=True)

    @action
    def hurry(self) -> None:
        self.pace = "steady" if self.pace == "fast" else "fast"

    def _skip(self) -> Iterator[None]:
        while self.bots_turn and self.skipping:
            self._for_bot(self._move_bot)
            yield
        self.skipping = False

    def _for_bot(self, then: Callable[[], None]) -> None:
        if isinstance(BOTS[self.game.mover.bot], Perfect):
            self.once_solved(then)
        else:
            then()

    def _move_bot(self) -> None:
        self.make((self.intent or BOTS[self.game.mover.bot].choose(self.match)).move)

    # Long work.

    def once_solved(self, then: Callable[[], None]) -> None:
        """Do something that needs the solver. If that will take seconds, show progress first."""
        if not must_solve(self.match):
            then()
        elif self.solved is None:
            self.solved = 0.0
            self.run(self._solve(self.game, then), first=True)

    def _solve(self, game: Game, then: Callable[[], None]) -> Iterator[object]:
        yield REDRAW
        for self.solved in solving(game.rules):
            if self.game.stamp != game.stamp:
                break
            yield None
        self.solved = None
        if self.game.stamp == game.stamp:
            then()

    def run(self, job: Iterator[object], first: bool = False) -> None:
        """Stream a job beside the game. One that players wait for goes `first`."""
        idle = not self._jobs
        self._jobs.insert(0 if first else len(self._jobs), job)
        if idle:
            self.stream(self._work_through())

    def _work_through(self) -> Iterator[object]:
        try:
            while self._jobs:
                job = self._jobs[0]
                try:
                    yield next(job)
                except StopIteration:
                    self._jobs.remove(job)
        finally:
            self._jobs.clear()
            self.solved, self.skipping = None, False

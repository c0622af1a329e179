"""A game's review as the table shows it: its words, its links and its chart."""

from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bokeh.models import BasicTicker, ColumnDataSource, HoverTool, NumeralTickFormatter, Range1d
from bokeh.plotting import figure

from rollbank import Basis
from rollbank.analysis.reasons import Cause
from rollbank.habits import HabitReport, errors_in, habits_in, habits_of
from rollbank.review import Decision, Grade, Moment, Review, reviewing
from rollbank.wording.habits import WORDS, what_happened, what_the_card_says
from rollbank.wording.numbers import amount, percent
from rollbank.wording.words import points
from rollbank_lessons.course.outline import SECTIONS, Section
from rollbank_lessons.kit import Chart, Colours, Store, Visit
from rollbank_site.table import links, mistakes, record
from rollbank_site.table.daily_game import day_of
from rollbank_site.table.daily_result import DailyResult, results_in
from rollbank_site.table.game import Game, from_mover
from rollbank_site.table.stars import FEWEST_DECISIONS, Star, stars_of

WELL_PLAYED = 0.04
"""The most win chance that a player can give up in a whole game and still have played it well."""
SEAT_TONES = ("observed", "exact", "violet", "green", "red", "yellow")
_DASHES = ("solid", "dashed", "dotted", "dashdot", "dotdash", "solid")

_SECTIONS = {
    "size-of-lead": (
        Cause.CANNOT_BE_CAUGHT,
        Cause.LEAD_IS_ENOUGH,
        Cause.WAIT_TO_FINISH,
        Cause.LEAD_TOO_SMALL,
        Cause.BETTER_TO_BUST,
        Cause.ENDS_TOO_SOON,
    ),
    "which-dice-to-keep": (
        Cause.ALL_DICE_BACK,
        Cause.MORE_POINTS,
        Cause.KEEP_ENDS_TURN,
        Cause.KEPT_TOO_MANY,
        Cause.MORE_DICE,
        Cause.GROWING_SET,
        Cause.MORE_FACES_SCORE,
        Cause.ROOM_IN_SET,
        Cause.KEEP_SCORES_NOTHING,
        Cause.KEEP_OPENS,
    ),
    "rolling-fewer": (Cause.FEWER_DICE_BUST, Cause.FEWER_DICE_SCORE_LESS, Cause.ROLL_FALLS_SHORT),
    "one-more-roll": (Cause.WORTH_THE_RISK,),
    "balance-point": (Cause.TOO_RISKY,),
    "fresh-dice": (Cause.FRESH_DICE,),
    "bust-by-dice": (Cause.NO_RISK,),
}
"""The causes that each section of the course explains. Any other leads to "points-or-wins"."""

# Each verdict as it is said to "you", and as it is said of a named player.
_PLAYED_WELL_AND_WON = "You played well and won.", "{name} played well and won."
_WON = "You won, with moves to learn from.", "{name} won, with moves to learn from."
_PLAYED_WELL = "You played well and lost.", "{name} played well and lost."
_UNLUCKY = (
    "You played well and lost. The dice were kinder to the winner.",
    "{name} played well and lost. The dice were kinder to the winner.",
)
_LOST = "You lost, with moves to learn from.", "{name} lost, with moves to learn from."
_LOST_BY_LUCK = (
    "You lost, more by bad luck than by mistakes.",
    "{name} lost, more by bad luck than by mistakes.",
)
_LOST_BY_WINNERS_LUCK = (
    "You lost, more by the winner’s good luck than by mistakes.",
    "{name} lost, more by the winner’s good luck than by mistakes.",
)
_LOST_BY_MISTAKES = (
    "You lost this one. Some moves cost more than bad luck did, and you can practise those.",
    "{name} lost this one. Some moves cost more than bad luck did, and practice helps.",
)


def cost_of(decision: Decision) -> str:
    return points(round(decision.cost)) if decision.in_points else percent(decision.cost)


def grade_of(decision: Decision) -> str:
    return "big mistake" if decision.grade is Grade.BLUNDER else decision.grade


def lesson_for(decision: Decision) -> Section:
    """Return the section of the course that explains a poor move."""
    cause = decision.reason.cause
    names = (name for name, causes in _SECTIONS.items() if cause in causes)
    return SECTIONS[next(names, "points-or-wins")]


class LedgerLine(NamedTuple):
    label: str
    kind: str
    """One of "luck" and "skill", or empty for the chance at the start."""
    chance: float


class HabitNote(NamedTuple):
    """What the review says of one habit."""

    title: str
    happened: str
    tip: str
    card: str
    """What the strategy card says, or "" if it would not have done better."""
    card_link: str
    drills_link: str
    """Empty for errors that have no drills of their own."""


@dataclass
class Debrief:
    """What `review.html` shows of a finished game."""

    game: Game
    review: Review
    root: str
    """The address of the site."""
    trends: Sequence[str] = ()
    """What the record says of each person, now that it holds this game."""
    habits: Mapping[int, Sequence[HabitNote]] = field(default_factory=dict)
    """For each seat of `seats`, its habits, the costliest first."""
    duel: record.FullEntry | None = None
    """The game's entry in the record, if it was between one person and one bot."""
    daily: DailyResult | None = None
    """For a daily game, the person's result on that day, which may be from an earlier try."""

    cost_of = staticmethod(cost_of)
    grade_of = staticmethod(grade_of)
    lesson_for = staticmethod(lesson_for)
    all_stars = tuple(Star)
    fewest_decisions = FEWEST_DECISIONS
    stars_of = staticmethod(stars_of)

    @property
    def in_points(self) -> bool:
        return self.review.basis is Basis.POINTS

    @property
    def seats(self) -> list[int]:
        """The seats whose play is discussed: the people's, or the bots' if they played alone."""
        return self.game.people or list(range(self.game.match.seats))

    def name(self, seat: int) -> str:
        return self.game.players[seat].name

    def about(self, seat: int, to_you: str, of_a_name: str) -> str:
        """Return the wording that suits the player, with their name filled in."""
        player = self.game.players[seat]
        return to_you if player.is_you else of_a_name.format(name=player.name)

    def signed(self, value: float) -> str:
        """Return luck or an error with its sign, such as "+12.5%" or "−350"."""
        size = amount(abs(value), 0) if self.in_points else f"{amount(abs(value) * 100)}%"
        if size in ("0", "0%"):
            return size
        return f"+{size}" if value > 0 else f"−{size}"

    def verdicts(self) -> list[str]:
        """Return a line for each player or, of many, for the winner and those who played well."""
        winner, seats = self.game.match.winner, self.seats
        assert winner is not None
        if len(seats) > 2:
            others = (seat for seat in seats if seat != winner and self._played_well(seat))
            seats = [winner, *others]
        return [self.about(seat, *self._verdict(seat, winner)) for seat in seats]

    def _played_well(self, seat: int) -> bool:
        made = self.review.decisions(seat)
        stopped = any(moment.stopped is not None for moment in made)
        mistaken = any(moment.decision.should_stop for moment in made)
        return self.review.tally(seat).given_up <= WELL_PLAYED and not (stopped or mistaken)

    def _verdict(self, seat: int, winner: int) -> tuple[str, str]:
        review = self.review
        if seat == winner:
            return _PLAYED_WELL_AND_WON if self._played_well(seat) else _WON
        bad_luck = review.luck(winner) - review.luck(seat)
        if self._played_well(seat):
            return _UNLUCKY if bad_luck > 0 else _PLAYED_WELL
        poor = [m.decision for m in review.decisions(seat) if not m.decision.sound]
        if not poor or any(decision.in_points != self.in_points for decision in poor):
            # The tutor stopped every error, or some are in win chance while luck is in points.
            return _LOST
        if bad_luck <= review.errors(seat):
            return _LOST_BY_MISTAKES
        return _LOST_BY_LUCK if review.luck(seat) < 0 else _LOST_BY_WINNERS_LUCK

    def ledger(self) -> list[LedgerLine]:
        """Return the lines that add up to a player's result, or none if they would not add up."""
        if self.review.basis is not Basis.EXACT or self.game.match.seats > 2:
            return []
        review, me = self.review, self.seats[0]
        other = 1 - me
        start = "Your chance at the start", "{name}’s chance at the start"
        rolls, errors = ("Your rolls", "{name}’s rolls"), ("Your errors", "{name}’s errors")
        lines = [
            LedgerLine(self.about(me, *start), "", review.opening[me]),
            LedgerLine(self.about(me, *rolls), "luck", review.luck(me)),
            LedgerLine(self.about(other, *rolls), "luck", -review.luck(other)),
            LedgerLine(self.about(me, *errors), "skill", -review.errors(me)),
            LedgerLine(self.about(other, *errors), "skill", review.errors(other)),
        ]
        shown = [round(line.chance, 3) for line in lines]
        # The rounding error goes to luck, so that the figures on the page add up too.
        shown[1] += round(sum(line.chance for line in lines) - sum(shown), 3)
        return [line._replace(chance=chance) for line, chance in zip(lines, shown, strict=True)]

    @property
    def replay_link(self) -> str:
        """The link to this game's replay, or "" if the game is too long for one."""
        link = links.game_link(self.root, self.game)
        return link if len(link.partition("#")[2]) <= links.LONGEST else ""

    @property
    def challenge_link(self) -> str:
        return links.challenge_link(self.root, self.game)

    def retry_link(self, moment: Moment) -> str:
        match = moment.step.before
        players = [self.game.players[seat] for seat in from_mover(match)]
        return links.position_link(self.root, match, players, fresh=True)


def debriefing(game: Game, visit: Visit, for_record: bool) -> Generator[float, None, Debrief]:
    """Review a finished game in short steps, yielding the fraction done.

    With `for_record`, the game is also entered in the visitor's record, unless it is there already.
    """
    review = yield from reviewing(game.steps, game.helped, game.stopped)
    debrief = Debrief(game, review, visit.root)
    for error in errors_in(m for seat in debrief.seats for m in review.decisions(seat)):
        _ = error.decision.reason  # Each reason is slow enough to be a step of its own.
        yield 1.0
    reports = {seat: habits_of(review, seat) for seat in debrief.seats}
    notes: dict[int, list[HabitNote]] = {seat: [] for seat in reports}
    for seat in reports:
        for report in reports[seat]:
            notes[seat].append(_habit_note(report, game, seat, visit.root))
            yield 1.0
    debrief.habits = notes
    if for_record:
        _enter(debrief, reports, visit.store)
    return debrief


def _habit_note(report: HabitReport, game: Game, seat: int, root: str) -> HabitNote:
    habit, citation, rules = report.habit, report.citation, game.rules
    has_drills = habit in habits_in(rules)
    return HabitNote(
        title=WORDS[habit].title,
        happened=what_happened(report, game.players[seat].name),
        tip=WORDS[habit].tip,
        card=what_the_card_says(citation, len(report.errors)) if citation else "",
        card_link=links.card_link(root, rules, citation.rule) if citation else "",
        drills_link=links.drills_link(root, rules, habit) if has_drills else "",
    )


def _enter(debrief: Debrief, reports: Mapping[int, Sequence[HabitReport]], store: Store) -> None:
    """Put the game in the record and its errors in the drills, and note what the record says."""
    game = debrief.game
    if record.wants(store, game) and not debrief.in_points:
        for seat in game.people:
            mistakes.add(store, game.players[seat].name, reports[seat])
    debrief.trends = record.add(store, game, debrief.review, reports)
    entries = record.load(store)
    for entry in entries:
        if entry.id == game.identity and isinstance(entry, record.FullEntry) and entry.rival:
            debrief.duel = entry
    if debrief.duel and (day := day_of(game)):
        debrief.daily = results_in(entries).get((game.rules.slug, debrief.duel.name, day))


class StandingChart(Chart):
    """Each seat's chance of winning, or its score, with a cross at each poor move."""

    def __init__(self) -> None:
        super().__init__("Chance of winning", "Move", "Chance of winning", 250)
        self._names: dict[int, str] = {}
        self._in_points = False
        self._colours: Colours | None = None

    def show(self, debrief: Debrief) -> None:
        review, seats = debrief.review, debrief.game.match.seats
        self._in_points = debrief.in_points
        drawn = range(seats) if seats > 2 or self._in_points else debrief.seats[:1]
        self._names = {seat: debrief.name(seat) for seat in drawn}
        self.y_label = "Score" if self._in_points else "Chance of winning"
        self.title = f"{self.y_label}, move by move"
        self.legend = {name: f"{SEAT_TONES[seat]} mark" for seat, name in self._names.items()}
        self.legend["✕ a costly move"] = "table-cross"

        standings = [review.opening, *(moment.standing for moment in review.moments)]
        poor = [m for m in review.moments if not m.decision.sound and m.step.seat in drawn]
        crosses = {m.number + 1: m.standing[m.step.seat] for m in poor}
        said = [_caption(debrief, moment) for moment in review.moments]
        data: dict[str, Sequence[object]] = {
            "move": range(len(standings)),
            "said": ["The start", *said],
            "cross": [crosses.get(move, float("nan")) for move in range(len(standings))],
            **{f"seat{seat}": [standing[seat] for standing in standings] for seat in drawn},
        }
        self.update(data, self._describe(debrief, standings))
        if self._colours:
            self.draw(self._colours)

    def _describe(self, debrief: Debrief, standings: Sequence[Sequence[float]]) -> str:
        line = [standing[debrief.seats[0]] for standing in standings]
        if self._in_points:
            return f"The score rose to {line[-1]:,.0f} in {len(line) - 1} moves."
        return (
            f"The chance of winning began at {percent(line[0])}, ran from "
            f"{percent(min(line[:-1]))} to {percent(max(line[:-1]))}, "
            f"and ended at {percent(line[-1])}."
        )

    def rows(self) -> Sequence[Sequence[object]]:
        columns = [self.data[name] for name in ("move", "said", *(f"seat{s}" for s in self._names))]
        return [["Move", "What happened", *self._names.values()], *zip(*columns, strict=True)]

    def build(self, source: ColumnDataSource, colours: Colours) -> figure:
        self._colours = colours
        bounds = {} if self._in_points else {"y_range": Range1d(-0.03, 1.03)}
        plot = self.blank_plot(colours, percent=not self._in_points, **bounds)
        plot.xaxis.ticker = BasicTicker(min_interval=1)
        if self._in_points:
            plot.yaxis.formatter = NumeralTickFormatter(format="0,0")
        lines = []
        tips = [("Move", "@move"), ("What happened", "@said")]
        for place, seat in enumerate(self._names):
            colour = getattr(colours, SEAT_TONES[seat])
            style = {"line_color": colour, "line_width": 3, "line_dash": _DASHES[place]}
            lines.append(plot.line("move", f"seat{seat}", source=source, **style))
            shown = "0,0" if self._in_points else "0.0%"
            tips.append((self._names[seat], f"@seat{seat}{{{shown}}}"))
        if len(lines) == 1:
            plot.varea("move", 0, f"seat{seat}", source=source, fill_color=colour, fill_alpha=0.14)
        plot.scatter(
            "move", "cross", source=source, marker="x", size=12, line_width=3, color=colours.ink
        )
        plot.add_tools(HoverTool(renderers=lines[:1], tooltips=tips, mode="vline"))
        return plot


def _caption(debrief: Debrief, moment: Moment) -> str:
    """Return a move as the chart's table lists it, such as "Fox: Roll two dice (slip, 1.2%)"."""
    decision = moment.decision
    notes = [] if decision.sound else [grade_of(decision), cost_of(decision)]
    if moment.step.bust:
        notes.append("bust")
    move = f"{debrief.name(moment.step.seat)}: {decision.chosen.label}"
    return f"{move} ({', '.join(notes)})" if notes else move

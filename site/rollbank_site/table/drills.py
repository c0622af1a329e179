"""The drills page: one puzzle after another."""

from collections.abc import Generator, Iterator
from typing import NamedTuple

import param

from rollbank import GAMES, Bank, Basis, Match, Roll, RuleError, Rules, advise
from rollbank.analysis.coach import preparing
from rollbank.drills import ROLL_OR_BANK, WHICH_DICE, Drill, finding_drill, kinds_for
from rollbank.habit_drills import drill_of, finding_habit_drill
from rollbank.habits import KEEPING_HABITS, Habit, card_help, habits_in
from rollbank.review import Decision, hint
from rollbank.solver.winning import has_table
from rollbank.wording.habits import WORDS, card_instead
from rollbank.wording.moves import spoken
from rollbank_lessons.games import Player, seated, tray_of
from rollbank_lessons.kit import Figure, action
from rollbank_site.table import debrief, links, mistakes
from rollbank_site.table.mistakes import Mistake
from rollbank_site.table.rule_book import RuleBook
from rollbank_site.table.solver_bar import SolverBar

# For each kind of puzzle, its name in the page's address and its label on the page.
_NAMES = {ROLL_OR_BANK: ("{}", "{}"), WHICH_DICE: ("{}-dice", "{}: which dice?")}


class Topic(NamedTuple):
    label: str
    rules: Rules
    kind: str

    @property
    def habits(self) -> list[Habit]:
        """The habits that this kind of puzzle can work on."""
        about_keeps = self.kind == WHICH_DICE
        return [each for each in habits_in(self.rules) if (each in KEEPING_HABITS) == about_keeps]

    def suits(self, mistake: Mistake) -> bool:
        about_keeps = self.kind == WHICH_DICE
        return mistake.rules == self.rules and bool(mistake.position.rolled) == about_keeps


def topics() -> dict[str, Topic]:
    """Return every kind of puzzle of every game, by the name that `?game=` gives it."""
    found: dict[str, Topic] = {}
    for game in GAMES.values():
        found |= _topics_of(game(), game.slug, game.title)
    return found


def _topics_of(rules: Rules, slug: str, title: str) -> dict[str, Topic]:
    names = ((kind, *_NAMES[kind]) for kind in kinds_for(rules))
    return {
        name.format(slug): Topic(label.format(title), rules, kind) for kind, name, label in names
    }


class Drills(Figure):
    """Deals puzzles. Every second one is from the player's own games, while any are left."""

    template = "templates/drills.html"
    hint = staticmethod(hint)
    lesson_for = staticmethod(debrief.lesson_for)
    spoken = staticmethod(spoken)
    tray_of = staticmethod(tray_of)

    topic: "param.Selector[str]" = param.Selector(label="Puzzles")
    level: "param.Selector[str]" = param.Selector(
        objects={"Easy": "easy", "Medium": "medium", "Close calls": "close"}, label="Level"
    )
    habit = param.String(doc="The habit to work on, or nothing for puzzles of every sort.")
    mistake = param.ClassSelector(class_=Mistake, doc="The player's move that the puzzle is from.")
    retired = param.Boolean(doc="Whether that move has just stopped coming back.")
    drill = param.ClassSelector(class_=Drill, doc="The puzzle, or None while one is being found.")
    decision = param.ClassSelector(class_=Decision, doc="The player's answer, once it is given.")
    problem = param.String(doc="Why no puzzle could be found.")
    dealt = param.Integer(0, doc="How many puzzles have been dealt.")
    answered = param.Integer(0)
    right = param.Integer(0)
    run = param.Integer(0, doc="How many answers in a row have been right.")
    best_run = param.Integer(0, doc="The longest run. Only this is shown, since it never falls.")

    def __init__(self) -> None:
        super().__init__()
        self._topics = topics()
        own, solver = links.asked_rules(self.visit), SolverBar.of(self.visit)
        if own and own.changes():
            name = self.visit.shared(RuleBook).name_of(own)
            self._topics = _topics_of(own, "own", name) | self._topics
            solver.follow(own)
            solver.param.watch(self._deal_if_waiting, "finished")
        self.param.topic.objects = {topic.label: name for name, topic in self._topics.items()}
        asked_for = self.visit.query.get("game", "")
        self.topic = asked_for if asked_for in self._topics else next(iter(self._topics))
        self._choose_habit(self.visit.query.get("habit", ""))
        self._brought_back: list[Mistake] = []
        self.param.watch(self._change_topic, "topic")
        self.param.watch(lambda *_: self.deal(), "level")

    def _choose_habit(self, habit: str) -> None:
        """Work on `habit`, in the kind of puzzle that has it, if the chosen rules have one."""
        rules = self._topics[self.topic].rules
        for name, topic in self._topics.items():
            if topic.rules == rules and habit in topic.habits:
                self.param.update(topic=name, habit=habit)

    def _change_topic(self, _event: object) -> None:
        self.work_on({"habit": self.habit})

    @action
    def work_on(self, fields: dict[str, str]) -> None:
        habit = fields.get("habit", "")
        self.habit = habit if habit in self._topics[self.topic].habits else ""
        self.visit.keep_in_address("habit", self.habit or None)
        self.visit.keep_in_address("game", self.topic)
        self.deal()

    @property
    def habit_choices(self) -> list[tuple[str, str]]:
        habits = self._topics[self.topic].habits
        return [("", "A bit of everything"), *((each, WORDS[each].title) for each in habits)]

    @property
    def tip(self) -> str:
        return WORDS[Habit(self.habit)].tip if self.habit else ""

    @property
    def players(self) -> tuple[Player, ...]:
        return seated([Player(), *[Player(bot="perfect")] * (self.match.seats - 1)])

    @property
    def question(self) -> str:
        """The puzzle's heading."""
        if self.match.rolled:
            return "Which dice?"
        if self.drill and all(isinstance(answer.move, Roll) for answer in self.drill.answers):
            return "How many dice?"
        return "Roll or bank?"

    @property
    def is_roll_or_bank(self) -> bool:
        """Whether the answers are just to roll all the dice left, and to bank."""
        moves = [answer.move for answer in self.drill.answers] if self.drill else []
        return moves == [Roll(self.match.turn.left), Bank()]

    @property
    def card_note(self) -> tuple[str, str] | None:
        """What the card does instead of a wrong answer, and a link to it, if that is better."""
        found = card_help(self.decision) if self.decision else None
        if found is None:
            return None
        return card_instead(found), links.card_link(self.visit.root, self.match.rules, found.rule)

    @property
    def match(self) -> Match:
        """The puzzle's position. Until one is found, a new game holds its place."""
        return self.drill.match if self.drill else Match.start(self._topics[self.topic].rules)

    @property
    def is_right(self) -> bool:
        return self.decision is not None and self.decision.chosen == self.decision.advice.best

    @property
    def link(self) -> str:
        return links.position_link(self.visit.root, self.match, self.players, fresh=True)

    @action
    def deal(self) -> None:
        mistake_is_due = self.mistake is None or self.decision is None
        self.param.update(drill=None, decision=None, mistake=None, retired=False)
        self.param.update(problem="", dealt=self.dealt + 1)
        self.stream(self._find(mistake_is_due))

    def _deal_if_waiting(self, _event: object) -> None:
        if self.problem:
            self.deal()
            self.redraw()

    def _find(self, mistake_is_due: bool) -> Iterator[float]:
        topic, seed = self._topics[self.topic], self.rng.getrandbits(32)
        if topic.rules.quick_to_solve:
            yield from preparing(Match.start(topic.rules))
        if topic.rules.solvable_on_device and not has_table(topic.rules):
            self.problem = "The puzzles come once these rules are solved."
            return
        if mistake_is_due and (yield from self._bring_back(topic, seed)):
            return
        if self.habit:
            search = finding_habit_drill(topic.rules, Habit(self.habit), seed)
        else:
            search = finding_drill(topic.rules, topic.kind, self.level, seed)
        try:
            self.drill = yield from search
        except RuleError as error:
            self.problem = str(error)

    def _bring_back(self, topic: Topic, seed: int) -> Generator[float, None, bool]:
        """Deal the latest mistake that suits and is unanswered in this visit, if there is one."""
        for mistake in reversed(mistakes.load(self.visit.store)):
            wanted = topic.suits(mistake) and self.habit in ("", mistake.habit)
            if not wanted or mistake in self._brought_back:
                continue
            try:
                poor = Decision(advise(mistake.match()), mistake.chosen)
                still_poor = poor.advice.basis is not Basis.POINTS and not poor.sound
            except RuleError:  # A damaged position is passed over.
                still_poor = False
            if still_poor:
                self.param.update(mistake=mistake, drill=drill_of(poor, seed))
                return True
            yield 0.0
        return False

    @action
    def answer(self, place: int) -> None:
        if self.drill and not self.decision and place in range(len(self.drill.answers)):
            self.decision = Decision(self.drill.advice, self.drill.answers[place].move)
            self.answered += 1
            self.right += self.is_right
            self.run = self.run + 1 if self.is_right else 0
            self.best_run = max(self.best_run, self.run)
            if self.mistake:
                self._brought_back.append(self.mistake)
                if self.is_right:
                    self.retired = mistakes.note_right_answer(self.visit.store, self.mistake)

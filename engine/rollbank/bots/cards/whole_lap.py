"""A card's choices at every node of a lap, so that its turns can be worked out exactly."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from rollbank.bots.cards.card import StrategyCard
from rollbank.bots.cards.facts import Numbers, ScoreFacts, TurnFacts
from rollbank.game.dice import Counts
from rollbank.game.rules import Rules
from rollbank.game.turn import Turn
from rollbank.solver.arrays import Ints
from rollbank.solver.lap import Plan, lap_of


class Offers(NamedTuple):
    """The two keeps that a card chooses between, after each roll from the nodes of one level.

    Each array has shape (nodes, 1 + menus), and holds the row that the bust or the keep leads to.
    """

    wished: Ints
    """The keep that the rules for sets and singles name or, if they name none, the highest."""
    highest: Ints


def offers_of(card: StrategyCard) -> list[Offers]:
    """Return the offers of each level of the lap."""
    return _offers(card.game, card.set_faces, card.single_faces)


@lru_cache(maxsize=8)
def _offers(game: Rules, set_faces: str, single_faces: str) -> list[Offers]:
    card = StrategyCard(game, (), set_faces=set_faces, single_faces=single_faces)
    lap = lap_of(game)
    turns = lap.turns(0)
    by_points = np.append(_highest_first(game)[::-1], len(turns))
    ranks = np.argsort(by_points).astype(np.float64)

    @cache
    def wished_turns(left: int, sets: Counts) -> list[Turn]:
        """Return what each wish leaves from a turn total of 0, the best wish last."""
        afters = []
        for wish in reversed(card.wishes(sets)):
            if len(wish.dice) <= left:
                place = game.symbols.index(wish.dice[0])
                held = (*sets[:place], wish.held, *sets[place + 1 :])
                afters.append(Turn(wish.points, left - len(wish.dice), held))
        return afters

    found = []
    for level in lap.levels:
        # Each node wishes for other rows, so it has a column of its own. A wished row's value is
        # above every rank, and its remainder on division by `len(ranks)` is still its rank.
        nodes = turns[level.rows]
        values = np.tile(ranks[:, None], len(nodes))
        for column, turn in enumerate(nodes):
            for priority, after in enumerate(wished_turns(turn.left, turn.sets), 1):
                row = lap.row_after(after._replace(total=turn.total + after.total), 0)
                values[row, column] = ranks[row] + priority * len(ranks)
        wished = level.own_best_offers(values).astype(np.intp) % len(ranks)
        highest = level.best_offers(ranks[:, None])[..., 0].astype(np.intp)
        found.append(Offers(by_points[wished], by_points[highest]))
    return found


def _highest_first(game: Rules) -> Ints:
    """Return the lap's rows by most points, and then by most dice left, as keeps are listed."""
    return np.argsort(-lap_of(game).gains, kind="stable")


@lru_cache(maxsize=64)
def lap_facts(game: Rules, offset: int) -> TurnFacts:
    """Return the facts of each node of the lap that begins at `offset`, in shape (nodes, 1)."""
    return TurnFacts.of_all(game, lap_of(game).turns(offset))


def takes_highest(offers: Offers, banks: Numbers, wins: Numbers) -> Numbers:
    """Return where a card takes the highest keep, and not the one that it wished for.

    `banks` and `wins` say, for each row of the lap, whether the card banks there, and whether
    that wins for certain. Any further axis that they have is kept in the result.
    """
    return wins[offers.highest] | (banks[offers.wished] & banks[offers.highest])


def plan_of(card: StrategyCard, scores: ScoreFacts, offset: int) -> Plan:
    """Return all the card's choices in the lap that begins at `offset`, at these `scores`."""
    facts = lap_facts(card.game, offset)
    banks = card.where_it_banks(scores, facts)[:, 0]
    dice = np.where(banks, 0, facts.left[:, 0])
    # The bust has the last row, and is neither banked nor a win.
    banks, wins = np.append(banks, False), np.append(facts.total >= scores.sure_win, False)
    keeps = [
        np.where(takes_highest(offers, banks, wins), offers.highest, offers.wished)
        for offers in offers_of(card)
    ]
    return Plan(_highest_first(card.game), dice, keeps)

"""The scorekeeper's own sentences. Those about moves come from `narration`."""

from collections.abc import Iterator, Sequence

from rollbank import Match, Phase
from rollbank.wording.words import counted, points
from rollbank_lessons.games import Player, narration
from rollbank_site.table.scorekeeper.sheet import Line, Sheet


def last_turn(line: Line, players: Sequence[Player]) -> str:
    """Tell how a turn ended, and what came of it for the game."""
    told = narration.happened(line.ending, players)
    if line.steps or line.points:
        return told
    player = players[line.seat]
    nothing = "You scored nothing." if player.is_you else f"{player.name} scored nothing."
    return f"{nothing} {told.strip()}".strip()


def still_needed(match: Match, players: Sequence[Player]) -> str:
    """Say what turn total the mover needs, in the final round or for a first score."""
    if not match.final_round:
        if match.turn.total >= match.minimum:
            return ""
        if players[match.mover].is_you:
            return f"Your first score must be {match.minimum:,} or more."
        return f"{players[match.mover].name}’s first score must be {match.minimum:,} or more."
    if match.sudden_win:
        return f"It takes {match.needs:,} this turn to win."
    return f"It takes {match.needs:,} this turn to lead."


def dice_prompt(match: Match, entered: int) -> str:
    """Say what to do next in a turn that is entered die by die, with `entered` dice of a roll."""
    left = match.turn.left
    if match.phase is Phase.KEEP:
        return "Tap the dice that you set aside."
    if entered:
        return f"That is {entered} of {left} dice."
    if match.phase is Phase.ROLL_OR_BANK:
        return f"Bank {match.turn.total:,}, or roll again and tap each face."
    if match.turn.total:
        return "Roll again, and tap each face."
    return f"Roll {counted(left, 'die')}, and tap each face below."


def why_no_review(sheet: Sheet) -> str:
    """Say why the game can't be reviewed, or nothing if it can."""
    missing = sheet.without_dice
    if not missing:
        return ""
    turns, first = counted(len(missing), "turn"), missing[0].round
    return (
        "The review needs every turn die by die. "
        f"The dice of {turns} are missing, first in round {first}."
    )


def consequences(old: Sheet, new: Sheet) -> list[str]:
    """Return a sentence for each thing but the scores that differs in the corrected sheet `new`."""
    return [*_final_round(old, new), *_result(old, new), *_later_turns(old, new)]


def _final_round(old: Sheet, new: Sheet) -> Iterator[str]:
    was, now = old.closing, new.closing
    target = new.setup.rules.target
    if was and not now and not old.match.over:
        yield f"Nobody has reached {target:,}, so the final round is called off."
    elif was and not now:
        yield f"Nobody has reached {target:,}."
    elif now and (not was or was.number != now.number):
        player = new.setup.players[now.seat]
        if player.is_you:
            yield f"You are the first to reach {target:,}, in round {now.round}."
        else:
            yield f"{player.name} is the first to reach {target:,}, in round {now.round}."
        if new.match.final_round:
            yield "The final round is under way."


def _result(old: Sheet, new: Sheet) -> Iterator[str]:
    heading = narration.heading(new.match, new.setup.players)
    if new.match.over and not old.match.over:
        yield f"The game is over. {heading}"
    elif old.match.over and not new.match.over:
        yield "The game is not over, so play goes on."
    elif new.match.winner != old.match.winner:
        yield f"The winner changes. {heading}"


def _later_turns(old: Sheet, new: Sheet) -> Iterator[str]:
    if new.surplus > old.surplus:
        yield (
            f"The sheet has {counted(new.surplus, 'turn')} after the end of the game. "
            "Such turns are crossed out, and count again if you change this back."
        )
    elif new.surplus < old.surplus:
        yield f"This brings back {counted(old.surplus - new.surplus, 'crossed-out turn')}."
    for before, line in zip(old.lines, new.lines, strict=True):
        name, turn = new.setup.players[line.seat].name, points(line.entry.points)
        if line.below_minimum and not before.below_minimum:
            yield (
                f"A first score must be {line.before.minimum:,} or more, "
                f"so the turn of {turn} in round {line.round} ({name}) scores nothing."
            )
        elif before.below_minimum and line.counts and line.entry == before.entry and line.points:
            yield f"The turn of {turn} in round {line.round} ({name}) counts again."
        elif line.misfit and not before.misfit and line.before.minimum != before.before.minimum:
            yield (
                f"The moves in round {line.round} ({name}) were made before a first score. "
                f"That turn keeps its {turn} unless you correct it too."
            )
        elif line.misfit and not before.misfit:
            yield (
                f"The moves in round {line.round} ({name}) don’t fit the rule for the final round. "
                f"That turn keeps its {turn} unless you correct it too."
            )
    if new.without_dice and not old.without_dice:
        yield "The game can’t be reviewed, since the review needs every turn die by die."

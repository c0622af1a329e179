"""The game in sentences that a child can read.

Each sentence is written whole. One about a player has two forms: the first addresses the player
as "you", and the second uses their name.
"""

from collections.abc import Sequence

from rollbank import Keep, Match, Phase, Scoring, Step
from rollbank.wording.words import counted, points, spelled
from rollbank_lessons.games.players import Player
from rollbank_lessons.games.presentation import presentation_of


def _about(player: Player, to_you: str, by_name: str, **values: object) -> str:
    return (to_you if player.is_you else by_name).format(name=player.name, **values)


def heading(match: Match, players: Sequence[Player]) -> str:
    """Say whose turn it is, or who won."""
    if match.winner is not None:
        return _about(players[match.winner], "You won!", "{name} won!")
    if match.last_roll:
        return _about(players[match.mover], "Your last roll", "{name}’s last roll")
    return _about(players[match.mover], "Your turn", "{name}’s turn")


def total_label(ending: Step | None, players: Sequence[Player]) -> str:
    """Label the tray's total. `ending` is the step that has just ended a turn, if any."""
    if ending is None:
        return "This turn"
    if ending.bust and not ending.lost:
        return _about(players[ending.seat], "You scored", "{name} scored")
    if ending.bust or ending.below_minimum:
        return _about(players[ending.seat], "You lost", "{name} lost")
    return _about(players[ending.seat], "You banked", "{name} banked")


def bust_label(ending: Step, players: Sequence[Player]) -> str:
    """The stamp on a turn that scored nothing. A bust that ends the game says whose it was."""
    if ending.below_minimum:
        return "Too few!"
    if not ending.after.over:
        return "Bust!"
    return _about(players[ending.seat], "You went bust", "{name} went bust")


def dice_to_choose(match: Match, players: Sequence[Player]) -> str:
    """Read out the dice that wait for a keep, for someone who can't see them."""
    dice = ", ".join(sorted(match.rolled))
    return _about(players[match.mover], "You rolled {dice}.", "{name} rolled {dice}.", dice=dice)


def happened(step: Step | None, players: Sequence[Player]) -> str:
    """Tell a move, and what came of it for the game."""
    if step is None:
        return ""
    sentences = [move_made(step, players[step.seat])]
    if step.after.over:
        sentences.append(_result(step.after, players))
    elif step.after.last_roll and not step.before.final_round:
        sentences.append("Everyone else gets one last roll.")
    elif step.after.final_round and not step.before.final_round:
        sentences.append("Everyone else gets one last turn.")
    return " ".join(sentences)


def move_made(step: Step, player: Player) -> str:
    """Tell a move, and what came of it for the turn. A roll that awaits a keep needs no words."""
    presentation = presentation_of(step.before.rules)
    if step.bust:
        return f"Bust! {presentation.why_bust(step)} {_loss(step, player)}"
    if step.scoring is None:
        if not step.banked:
            return ""
        return _about(player, "You banked {it}.", "{name} banked {it}.", it=points(step.banked))
    if not step.scoring.dice:
        return presentation.nothing_changes
    return f"{_gain(step, step.scoring, player)} {_sequel(step)}".strip()


def _loss(step: Step, player: Player) -> str:
    if not step.lost:
        return _about(player, "You scored nothing.", "{name} scored nothing.")
    return _about(player, "You lost {lost}.", "{name} lost {lost}.", lost=points(step.lost))


def _gain(step: Step, scoring: Scoring, player: Player) -> str:
    if isinstance(step.move, Keep):
        forms = "You kept {dice} for {gain:,}.", "{name} kept {dice} for {gain:,}."
    else:
        forms = "You rolled {dice}.", "{name} rolled {dice}."
    return _about(player, *forms, dice=scoring.name, gain=scoring.points)


def _sequel(step: Step) -> str:
    all_dice = step.before.rules.opening.left
    if step.below_minimum:
        return (
            f"The turn ends at {step.lost:,}, and a first score must be "
            f"{step.before.minimum:,} or more, so it scores nothing."
        )
    if step.banked and step.before.last_roll:
        return f"That was the last roll, so {step.banked:,} is banked."
    if step.banked:
        return f"No dice are left, so {step.banked:,} is banked."
    if step.after.turn.left == all_dice > 1:
        return f"All {spelled(all_dice)} dice come back!"
    return ""


def _result(match: Match, players: Sequence[Player]) -> str:
    assert match.winner is not None
    top, second = sorted(match.scores, reverse=True)[:2]
    if top == second:
        forms = (
            "It is a tie at {top:,}, and you got there first.",
            "It is a tie at {top:,}, and {name} got there first.",
        )
    else:
        forms = "You won by {lead}.", "{name} won by {lead}."
    return _about(players[match.winner], *forms, top=top, lead=points(top - second))


def running_total(step: Step) -> str:
    """Write out the addition that a move has just made, if it added to earlier points."""
    if step.banked:
        had, gain = step.before.scores[step.seat], step.banked
        sentence = "That makes {had:,} + {gain:,} = {total:,} in the bank."
    else:
        had, gain = step.before.turn.total, step.scoring.points if step.scoring else 0
        sentence = "That makes {had:,} + {gain:,} = {total:,} this turn."
    return sentence.format(had=had, gain=gain, total=had + gain) if had and gain else ""


def prompt(match: Match, player: Player, dice_count: int, first_move: bool = False) -> str:
    """Tell `player`, whose turn it is, what to do with `dice_count` dice ready to roll."""
    total = match.turn.total
    if match.phase is Phase.KEEP:
        if len(match.keeps) > 1 and not match.last_roll:
            return "Tap the dice you want to keep. You can leave some that score."
        return "Tap the dice you want to keep."
    if not total:
        if match.final_round:
            forms = (
                "You need {needs:,} to take the lead. Press Roll.",
                "{name}, you need {needs:,} to take the lead. Press Roll.",
            )
            return _about(player, *forms, needs=match.needs)
        if first_move:
            return f"{presentation_of(match.rules).how_to_score(match.rules)} Press Roll."
        if match.minimum:
            forms = (
                "Your first score must be {minimum:,} or more. Press Roll.",
                "{name}, your first score must be {minimum:,} or more. Press Roll.",
            )
            return _about(player, *forms, minimum=match.minimum)
        return _about(player, "Your turn. Press Roll.", "{name}’s turn. Press Roll.")
    if match.final_round and total < match.needs:
        return f"You need {match.needs - total:,} more to take the lead, so roll again."
    if total < match.minimum:
        return f"Your first score must be {match.minimum:,} or more, so roll again."
    if match.sudden_win and total >= match.needs:
        return f"Bank your {total:,} to win!"
    return f"Roll {counted(dice_count, 'die')} for more, or bank your {total:,}?"

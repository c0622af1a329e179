"""The words that are printed on a strategy card, and what the bot says when it follows them."""

from collections.abc import Sequence
from math import inf

from rollbank.wording.words import counted, listed, points

WHEN_TO_BANK = "Roll or bank?"
WHAT_TO_KEEP = "Which dice to keep"
FIRST_OF_ALL = "First of all"
NO_CARD = "I have no card for these rules, so I play like Squirrel."

_RULES = {
    "win": "If banking wins the game for certain, bank.",
    "keep-to-win": "If you can win for certain, keep the most points and bank.",
    "keep-a-set": (
        "Keep just one set, new or growing, with all its dice. Take the first on this list: {sets}."
    ),
    "keep-a-single": "No such set? Keep just one die: {singles}.",
    "keep-most": "None of these? Keep the most points.",
    "keep-before-banking": (
        "Going to bank? Then keep the most points instead, unless that would make you roll on."
    ),
    "chase": "In the final round, roll until you have the lead.",
    "closing-lead": "Do not start the final round with a lead under {closing_lead:,}. Roll on.",
    "safe-lead": (
        "If you reach the target and lead by {safe_lead:,} or more, bank with "
        "{safe_dice} or fewer dice left."
    ),
    "far-behind": "If you are {far_behind:,} or more behind, roll.",
    "table": "Bank when your turn total reaches the number in the table. Below it, roll.",
}


def rule_words(rule: str, set_faces: str, single_faces: str, **numbers: int) -> str:
    """Return the printed words of the rule with this id. The rest are the fields of its card."""
    sets = ", ".join(f"{face}s" for face in set_faces)
    singles = ", or else ".join(f"a {face}" for face in single_faces)
    return _RULES[rule].format(sets=sets, singles=singles, **numbers)


def table_headings(big_score: int) -> tuple[str, ...]:
    """Return the table's headings. It has a third column if `big_score` is not 0."""
    if not big_score:
        return "Dice left", "Bank at"
    return "Dice left", "Usually bank at", f"If one die could score {big_score:,} or more"


def dice_range(fewest: int, most: int | None) -> str:
    """Return the heading of a row for `fewest` to `most` dice left, or for `fewest` and more."""
    if most is None:
        return f"{fewest} or more"
    return str(fewest) if fewest == most else f"{fewest} to {most}"


def table_cell(bank_at: float) -> str:
    """Return the words for a total to bank at, which may be 0 or infinity."""
    return {0: "any total", inf: "never"}.get(bank_at) or f"{bank_at:,}"


def small_print(
    chooses_keep: bool, target: int, big_score: int, big_sets: Sequence[str]
) -> tuple[str, ...]:
    """Return the notes that say how to read a card.

    Args:
        chooses_keep: Whether the player picks the dice to keep.
        target: The usual target, or 0 if no rule speaks of it.
        big_score: The score that chooses the table's second column, or 0 if it has none.
        big_sets: The sets to which one die could add that much, such as "666".
    """
    notes = [
        "If two rules disagree about banking, the earlier one decides.",
        "To find your lead, or how far you are behind, add this turn's points to your score. "
        "Compare that with the best other score.",
    ]
    if chooses_keep:
        notes.append("Always roll all the dice left. If two keeps score the same, take fewer dice.")
    if target:
        notes.append(f"The target is usually {target:,}. Banking it starts the final round.")
    if big_score:
        held = listed(big_sets, "or")
        notes.append(f"One die could score {big_score:,} or more when you hold {held}.")
    return tuple(notes)


def rule_reason(number: int, words: str) -> str:
    """Return the bot's reason for a move that a rule decided."""
    return f"Rule {number} on my card: {words}"


def table_reason(number: int, bank_at: float, total: int, left: int) -> str:
    """Return the bot's reason for a move that the table decided. `number` is that rule's."""
    if not total:
        return "I have 0 points to lose, so I roll."
    if bank_at == inf:
        sentence = "Rule {number} on my card: with {dice} left here, I never bank. So I roll."
    elif not bank_at:
        sentence = "Rule {number} on my card: with {dice} left here, I bank any total."
    elif total < bank_at:
        sentence = "Rule {number} on my card: here I bank at {goal:,}. I have {total}, so I roll."
    else:
        sentence = "Rule {number} on my card: here I bank at {goal:,}. I have {total}, so I bank."
    return sentence.format(
        number=number, dice=counted(left, "die"), goal=bank_at, total=points(total)
    )

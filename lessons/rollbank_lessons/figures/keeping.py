"""What the Greed figures share: dice that a learner has tapped, and the choice of rules."""

from collections.abc import Iterable

from rollbank import Greed, RuleError, Rules, Scoring, Turn

PRESETS = {name: Greed.presets()[name] for name in ("Standard", "By the letter")}


def read_tapped(
    rules: Rules, rolled: str, tapped: Iterable[int], turn: Turn | None = None
) -> tuple[Scoring | None, str]:
    """The keep made by the dice at these places or, if they make none, the reason."""
    dice = "".join(rolled[place] for place in tapped)
    if not dice:
        return None, ""
    try:
        return rules.score(dice, rolled, turn), ""
    except RuleError as error:
        return None, str(error)

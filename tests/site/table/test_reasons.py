"""The coach's reasons, which must be true of the position."""

import pytest

from rollbank import Careful, Greed, Match, Risky, TossUp, advise, play
from rollbank_site.table.reasons import why

TOSS_UP, GREED = TossUp(), Greed()


@pytest.mark.parametrize(
    ("match", "move", "reason"),
    [
        (Match.at(TOSS_UP, turn=4), "Roll", "about 1 in 70, and the points you could gain"),
        (Match.at(TOSS_UP, turn=9), "Roll", "1 in 6, but you could get all ten dice back"),
        (Match.at(TOSS_UP, turn=48), "Bank", "too risky for your 48 points"),
        (Match.at(TOSS_UP, (10, 90), turn=39), "Roll", "You are behind"),
        (Match.at(TOSS_UP, (70, 0), turn=63), "Bank", "playing safe wins more games"),
        (Match.at(TOSS_UP, (99, 98), turn=2), "Roll", "a bigger lead is worth the risk"),
        (Match.at(TOSS_UP, (90, 104), turn=10), "Roll", "you need 5 more"),
        (Match.at(TOSS_UP, (90, 104), turn=15), "Bank", "That wins the game."),
        (Match.at(GREED, rolled="6666123345"), "Keep", "leaves seven dice to roll, and a set can"),
        (Match.at(GREED, rolled="2334566666"), "Keep", "one more 6 would make that set worth"),
        (Match.at(GREED, turn=300, left=7, aside="333"), "Roll", "Seven dice can’t bust"),
        (
            Match.at(GREED, (7400, 9350), 700, 5, "666", "63333"),
            "Keep",
            "would start the final round with too small a lead",
        ),
        (
            Match.at(Greed(target=3000, final_round="none"), turn=2550, left=3, aside="66666"),
            "Bank",
            "Points past the target don’t count",
        ),
        (Match.at(GREED, (0, 20_000), turn=450, left=1), "Roll", "No roll can reach the lead"),
    ],
)
def test_each_kind_of_position_has_its_reason(match, move, reason):
    advice = advise(match)
    assert advice.best.label.startswith(move)
    assert reason in why(advice)


@pytest.mark.parametrize(
    "rules", [TOSS_UP, TossUp(target=20, dice=1), GREED, Greed(four_of_a_kind="double")], ids=str
)
def test_every_choice_between_rolling_all_and_banking_has_a_reason(rules):
    steps = play(Match.start(rules), [Careful(), Risky()], seed=1)
    choices = [step.before for step in steps if step.before.phase == "roll or bank"]
    assert choices
    for match in choices:
        advice = advise(match)
        if getattr(advice.best.move, "dice", match.turn.left) == match.turn.left:
            assert why(advice).endswith(".")
            assert "%" not in why(advice)

import re

from rollbank import Careful, Risky, TossUp, beats
from rollbank_lessons.figures.careful_or_risky import ChanceLine, HundredRaces, HundredRolls, Race
from rollbank_lessons.figures.careful_or_risky.hundred_rolls import SPOTS


def test_each_event_has_its_word():
    words = {event.name: event.word for event in ChanceLine.events}
    assert words == {
        "blue": "Impossible",
        "ten greens": "Unlikely",
        "red": "Unlikely",
        "yellow": "Unlikely",
        "green": "Even chance",
        "not red": "Likely",
        "any": "Certain",
    }


def test_a_card_is_pinned_only_after_a_guess_and_the_pack_goes_round():
    line = ChanceLine()
    line.next_card()
    assert line.at == 0
    assert "chance-line-pin" not in line.html()
    line.put("Certain")
    line.put("Unlikely")
    assert "Not quite. It is unlikely" in line.html()
    assert "left: 16.7%" in line.html()
    for _ in line.events:
        line.put("Likely")
        line.next_card()
    assert (line.at, line.pinned) == (0, ())


def test_every_bust_is_marked_and_lines_up_first():
    figure = HundredRolls(lined_up=True)
    for dice, spots in SPOTS.items():
        assert len(set(spots)) == dice
        figure.dice = dice
        figure.roll()
        busts = [place for roll, _, place in figure.pictures if "R" in roll and "G" not in roll]
        assert busts == list(range(figure.busts(dice)))
        assert figure.html().count('class="bust"') == len(busts)
        marks = re.findall(r'<path class="[GYR]" d="(.*?)"', figure.html())
        assert "".join(marks).count("M") == 100 * dice


def test_the_racers_bank_where_the_bots_of_their_names_do():
    bots = Careful(), Risky()
    assert Race.names == tuple(bot.name for bot in bots)
    assert Race.limits == tuple(bot.threshold(TossUp()) for bot in bots)


def test_a_race_adds_up_and_names_its_winner():
    race = Race()
    race.cheer(0)
    race.turn()
    assert "data-after" in race.html()
    race.pause()
    assert "data-after" not in race.html()
    race.finish()
    banked = tuple(sum(step.banked for step in race.turns if step.seat == seat) for seat in (0, 1))
    assert banked == race.match.scores
    assert f"{race.names[race.match.winner]} wins!" in race.html()


def test_a_hundred_races_come_near_the_exact_chance():
    races = HundredRaces()
    races.rng.seed(1)
    races.run()
    assert races.chances == (None, None)
    while races.busy:
        races.work()
    assert sum(races.wins) == 100
    assert abs(races.chances[1] - beats(TossUp(), "hare", "tortoise")) < 1e-9
    assert abs(races.wins[1] / 100 - races.chances[1]) < 0.13
    races.risky = 100
    assert (races.wins, races.chances) == ((0, 0), (None, None))


def test_the_hundreds_give_their_data():
    rolls, races = HundredRolls(), HundredRaces()
    rolls.roll()
    assert rolls.rows()[1:] == [(1, rolls.busts(1), 100 / 6)]
    races.wins, races.chances = (1, 2), (0.25, 0.75)
    assert races.rows()[1:] == [("Tortoise", 1, 0.25), ("Hare", 2, 0.75)]

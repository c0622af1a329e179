"""Saved games, settings, the record and links. `samples/` holds one of every version."""

import json
from pathlib import Path

import pytest

from rollbank import Greed, Match, Perfect, Risky, RuleError, TossUp, advise, play
from rollbank_site.table import game, links, record, table
from rollbank_site.table.game import Player
from tests.site.table.seats import Browser, play_out, reviewed, text

SAMPLES = Path(__file__).parent / "samples"


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8").strip()


def test_every_version_has_a_sample():
    versions = {
        "game": game.VERSION,
        "link": links.VERSION,
        "record": record.VERSION,
        "settings": table.SETTINGS_VERSION,
    }
    wanted = {f"{name}-{n + 1}" for name, last in versions.items() for n in range(last)}
    assert {path.stem for path in SAMPLES.iterdir()} == wanted


def test_version_1_still_opens():
    names = {"game/greed": "game", "record": "record", "table-settings": "settings"}
    browser = Browser({name: sample(f"{file}-1.json") for name, file in names.items()})
    opened = browser.table("greed")
    assert [player.name for player in opened.game.players] == ["Zoë", "Owl"]
    assert (opened.match.rolled, opened.game.rules.target) == ("6431463246", 5000)
    assert (opened.coach, opened.pace, opened.cup) == ("tutor", "fast", True)
    assert [entry.sound for entry in record.load(browser.store)] == [9]
    new, position, replay = map(browser.follow, sample("link-1.txt").splitlines())
    assert (new.game.rules, new.game.seed) == (Greed(target=5000, hot_dice="yes"), 7)
    assert position.match == Match.at(Greed(), (1200, 3000), 300, 7, "333", "3146")
    assert replay.recording.match.scores == (5, 0)
    assert browser.notices == []


def test_a_reload_resumes_with_the_same_dice():
    browser = Browser()
    first = browser.table("greed")
    first.roll(first.game.stamp)
    second = Browser(browser.store.texts).table("greed")
    assert second.game == first.game
    assert play_out(second).game == play_out(first).game


def damaged(**changes):
    saved = json.loads(sample("game-1.json"))
    return json.dumps({"version": 1, "data": saved["data"] | changes})


@pytest.mark.parametrize(
    "bad",
    [
        "",
        sample("game-1.json")[:60],
        '{"version": 1, "data": []}',
        damaged(moves="R10 K2"),
        damaged(moves=7),
        damaged(seed="1"),
        damaged(starter=2),
        damaged(game="toss-up", rules={}, moves=""),
        damaged(rules={"target": 7}),
        damaged(players=[{"name": "A", "bot": ""}]),
        damaged(players=[{"name": "A", "bot": "wolf"}, {"name": 5, "bot": ""}]),
        damaged(position={"scores": [0, 1e300]}),
        damaged(helped=[None]),
        '{"version": 2, "data": {}}',
    ],
)
def test_a_bad_saved_game_is_set_aside_unchanged(bad):
    browser = Browser({"game/greed": bad})
    opened = browser.table("greed")
    opened.roll(opened.game.stamp)
    assert browser.store.texts["set-aside/game/greed/1"] == bad
    (notice,) = browser.notices
    assert ("newer version" if '"version": 2' in bad else "Your saved game is damaged") in notice


@pytest.mark.parametrize(
    ("name", "bad"),
    [
        ("table-settings", sample("settings-1.json").replace("fast", "warp")),
        ("record", sample("record-1.json").replace('"sound": 9', '"sound": 99')),
        ("record", sample("record-1.json").replace('"Zoë"', "[]")),
    ],
)
def test_bad_settings_and_records_are_set_aside_too(name, bad):
    browser = Browser({name: bad})
    opened = browser.table(fragment="v=1&target=5")
    assert opened.coach == "hint"
    opened.pace = "slow"
    reviewed(play_out(opened))
    assert browser.store.texts[f"set-aside/{name}/1"] == bad
    assert len(browser.notices) == 1


def test_a_tab_follows_moves_made_in_another():
    here, there = Browser(), Browser()
    mine, theirs = here.table(), there.table()
    stamp = mine.game.stamp
    theirs.roll(stamp)
    here.store.changed("game/toss-up", there.store.texts["game/toss-up"])
    mine.roll(stamp)
    assert mine.game == theirs.game


def test_links_and_seeds_never_touch_another_saved_game():
    browser = Browser()
    opening = [{}, {"seed": 1}, {"fragment": "v=1&seed=2"}, {"fragment": "v=1&scores=5-9"}]
    games = []
    for address in opening:
        opened = browser.table(**address)
        opened.roll(opened.game.stamp)
        games.append(opened.game)
    assert [browser.table(**address).game for address in opening] == games
    assert browser.table(fragment="main").game == games[0]


def test_a_new_game_link_gives_everyone_the_same_dice():
    rules = TossUp(target=20, faces="4/1/1")
    link = links.new_game_link("/", rules, 12, [Player("A & B"), Player(bot="risky")])
    one, two = (play_out(Browser().follow(link)).game for _ in range(2))
    assert one == two
    assert (one.rules, one.seed, one.players[0].name) == (rules, 12, "A & B")


@pytest.mark.parametrize("rules", [TossUp(target=30), Greed(target=3000)], ids=str)
def test_a_link_to_any_position_of_a_game_gets_the_same_advice(rules):
    for step in play(Match.start(rules, 3, 1, -1), [Risky(), Perfect(), Perfect()], 2):
        fragment = links.position_link("/", step.before).partition("#")[2]
        there = links.read_link(fragment, type(rules), 0).match
        assert advise(there).win == pytest.approx(advise(step.before).win)


def test_a_replay_link_steps_through_the_game_and_saves_nothing():
    done = play_out(Browser().table("greed", "v=1&target=2000&direction=-1&starter=1")).game
    browser = Browser()
    replay = browser.follow(links.game_link("/", done))
    assert replay.recording == done
    replay.roll(replay.game.stamp)
    replay.step(-1)
    assert "Move 0 of" in text(replay)
    replay.watch()
    assert replay.game.steps == done.steps[:1]
    replay.go_to(999)
    assert (replay.match, replay.running) == (done.match, False)
    challenge = browser.follow(reviewed(replay).challenge_link).game
    assert (challenge.seed, challenge.starter, challenge.moves) == (done.seed, 1, "")
    assert browser.store.texts == {}


@pytest.mark.parametrize(
    ("fragment", "cause"),
    [
        ("v=2&seed=1", "newer version"),
        ("seed=1", "no version"),
        ("v=1&seed=x", "seed must be a whole number"),
        ("v=1&seed=-1", "seed is a whole number"),
        ("v=1&seed=1&seed=2", "twice"),
        ("v=1&colour=red", "no house rule 'colour'"),
        ("v=1&target=7", "from 1,000 to 20,000"),
        ("v=1&bot=wolf&person=", "no bot 'wolf'"),
        ("v=1&person=Ann", "2 to 6 players"),
        ("v=1&person=&person=" + "x" * 21, "20 letters"),
        ("v=1&moves=R10", "no seed"),
        ("v=1&seed=1&moves=R10B", "Move 2"),
        ("v=1&scores=0-0-0&person=&person=", "3 scores for 2 players"),
        ("v=1&scores=0-99999999950", "up to 999,999"),
        ("v=1&scores=0-0&turn=9000&left=9", "can't be 9,000"),
        ("v=1&seed=1&moves=" + "R" * 2_000_000, "the limit is 16,000"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_link_says_why_and_opens_your_own_game(fragment, cause):
    with pytest.raises(RuleError, match=cause):
        links.read_link(fragment, Greed, 0)
    browser = Browser({"game/greed": sample("game-1.json")})
    assert browser.table("greed", fragment).game.moves == "R10"
    assert cause in browser.notices[0]

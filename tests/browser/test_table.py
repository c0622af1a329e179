"""Whole games by clicks. Each is also played on the host, and the two must agree."""

import re
from itertools import count

import pytest
from playwright.sync_api import expect

from rollbank import Careful, Greed, Keep, OneAhead, Perfect, Roll, Threshold, TossUp
from rollbank_lessons.games import Player, narration, places_of, seated
from rollbank_lessons.games.players import BOTS
from rollbank_site.table import links
from rollbank_site.table.game import YOU_AND_FOX, Game
from tests.browser.accessibility import violations
from tests.browser.harness import Tab

PHONE = {"width": 360, "height": 740}
ANN_AND_BEN = seated([Player("Ann"), Player("Ben")])


def played(game, people=None):
    """The game to its end, with its people playing like a bot."""
    while not game.match.over:
        like = BOTS.get(game.mover.bot) or people or OneAhead()
        game = game.play(like.choose(game.match).move)
    return game


def first_game(rules, players, wanted, people=None):
    games = (played(Game(rules, players, seed), people) for seed in count())
    return next(filter(wanted, games))


def dice(tab):
    return tab.page.get_by_role("group", name="Dice on the table")


def says(tab):
    return tab.page.locator(".table-says")


def heading(tab, game):
    return tab.page.get_by_role("heading", name=narration.heading(game.match, game.players))


def skip(tab):
    # The bot may have finished by itself, so there need not be a button.
    tab.page.locator("#skip").evaluate_all("buttons => buttons.forEach((each) => each.click())")


def wait_for(tab, game):
    tab.page.locator(f'[data-arg$="{game.stamp}"]').first.wait_for(state="attached")


def click_through(tab, game, start=0, each=lambda match: None):
    """Make the people's moves of a game by clicking, and check its result."""
    for number, step in list(enumerate(game.steps))[start:]:
        if game.players[step.seat].bot:
            if number == start or not game.players[game.steps[number - 1].seat].bot:
                tab.settle()
                skip(tab)
            continue
        wait_for(tab, game.until(number))
        each(step.before)
        if isinstance(step.move, Keep) and step.move.dice == step.before.keeps[0].dice:
            tab.button("Pick the most points").click()
        elif isinstance(step.move, Keep):
            for place in places_of(step.before, step.move):
                dice(tab).locator(f'[data-arg="{place}"]').click()
        tab.button(type(step.move).__name__).click()
    expect(heading(tab, game)).to_be_visible()
    scores = [f"{score:,}" for score in game.match.scores]
    expect(tab.page.locator(".table-score")).to_have_text(scores)


def all_in_view(tab):
    def check(match):
        parts = tab.page.locator(".table-pad, .table-turn, .table-felt, .table-buttons")
        edges = parts.evaluate_all(
            """all => all.map((part) => part.getBoundingClientRect())
                .map((box) => [box.right, box.bottom + scrollY])"""
        )
        assert max(right for right, _ in edges) <= PHONE["width"]
        assert max(bottom for _, bottom in edges) <= PHONE["height"]
        if match.final_round:
            expect(tab.page.get_by_text(f"Score to beat: {match.score_to_beat:,}")).to_be_visible()

    return check


@pytest.mark.parametrize("rules", [TossUp(), Greed()], ids=str)
def test_a_whole_game_from_the_default_page_and_its_review(tab, rules):
    game = played(Game(rules, YOU_AND_FOX, 4))
    page = tab.open(f"play/{rules.slug}/?seed=4")
    click_through(tab, game)

    tab.press("Review")
    expect(page.get_by_role("heading", name="Luck or skill?")).to_be_visible()
    plot = page.locator("[data-plot] canvas").first
    expect(plot).to_be_visible()
    assert plot.bounding_box()["width"] > 400
    page.locator("#review summary").first.click()
    assert violations(page) == []

    page.go_back()
    tab.press("Review")
    retry = page.get_by_role("link", name="Try it again").first
    retry.click()
    tab.ready()
    position = says(tab).text_content()
    tab.press("Hint")
    page.locator("#moves [data-arg]:not([aria-disabled])").first.click()
    expect(page).to_have_url(re.compile("resume=yes"))
    page.go_back()
    retry.click()
    expect(says(tab)).to_have_text(position)
    page.set_viewport_size(PHONE)
    tab.press("Hint")
    expect(says(tab)).to_contain_text("Coach:")
    tab.press("Chances")
    chances = page.get_by_role("dialog", name="Your chances")
    expect(chances).to_contain_text("your chance of winning is")
    expect(chances.get_by_role("table").first).to_be_in_viewport(ratio=1)
    assert violations(page) == []
    tab.press("Back to the game")
    tab.open("play/")
    expect(page.get_by_text("In 1 game so far")).to_be_visible()


def test_six_seats_from_the_form_stay_in_view_on_a_phone(tab):
    bots = ["risky", "one-ahead", "most-points", "perfect"]
    seats = [Player("<b>Zoë</b>"), *(Player(bot=bot) for bot in bots), Player("W" * 20)]
    game = played(Game(Greed(target=3000), seated(seats), 2, starter=5, direction=-1))
    tab.page.set_viewport_size(PHONE)
    page = tab.open("play/greed/?seed=2")
    tab.press("New game")
    for _ in range(4):
        tab.press("Add a player")
    for number, player in enumerate(seats, 1):
        page.get_by_label(f"Player {number} is").select_option(player.bot)
        if not player.bot:
            page.get_by_label(f"Name of player {number}").fill(player.name)
    page.get_by_label("Who starts").select_option("5")
    page.get_by_label("Direction").select_option("-1")
    page.get_by_text("House rules", exact=True).click()
    page.get_by_label("Points to win").fill("3,001")
    tab.press("Start")
    expect(page.get_by_role("alert").filter(has_text="in steps of 50")).to_be_visible()
    assert violations(page) == []
    page.get_by_label("Points to win").fill("3,000")
    tab.press("Start")
    expect(page.locator(".table-name").first).to_have_text("<b>Zoë</b>")
    click_through(tab, game, each=all_in_view(tab))


def some(test):
    return lambda game: any(map(test, game.steps))


def differs(game):
    """Whether the house rule changed what some roll allowed."""
    rolls = [step.before for step in game.steps if step.before.rolled]
    return any(match.keeps != Greed().keeps(match.rolled, match.turn) for match in rolls)


@pytest.mark.parametrize(
    ("rules", "shows_the_rule"),
    [
        (TossUp(target=8, dice=3), some(lambda step: step.after.aside == ("GGG",))),
        (TossUp(target=8, faces="1/0/5"), some(lambda step: step.bust)),
        (TossUp(target=8, dice=12, final_round="none"), lambda game: 0 in game.match.scores),
        (Greed(target=1000, doubles="nothing"), differs),
        (Greed(target=1000, four_of_a_kind="double"), differs),
        (
            Greed(target=1000, hot_dice="yes"),
            some(lambda s: s.before.turn.total > 0 and s.move == Roll(10)),
        ),
        (Greed(target=1000, final_round="roll"), some(lambda step: step.before.last_roll)),
        (Greed(target=1000, final_round="none"), lambda game: 0 in game.match.scores),
    ],
    ids=lambda value: str(value) if isinstance(value, TossUp | Greed) else "",
)
def test_a_whole_game_under_each_house_rule(tab, rules, shows_the_rule):
    bank_at = Threshold(rules.target if rules.chooses_keep else 5)
    game = first_game(
        rules, ANN_AND_BEN, lambda game: len(game.steps) < 16 and shows_the_rule(game), bank_at
    )
    tab.open(links.new_game_link("", rules, game.seed, ANN_AND_BEN))
    click_through(tab, game)


def test_a_tie_goes_to_whoever_got_there_first(tab):
    start = next(
        game
        for seed in count()
        if (game := Game(TossUp(target=5), ANN_AND_BEN, seed)).rules.throw(10, seed).count("G")
        == game.rules.throw(10, seed, seat=1).count("G")
        == 6
    )
    tab.open(links.game_link("", start))
    click_through(tab, start.with_moves("R10 B R10 B"))
    expect(says(tab)).to_contain_text("It is a tie at 6, and Ann got there first.")


def test_a_final_round_overtakes_the_leader_and_is_replayed_from_its_link(tab):
    game = first_game(
        TossUp(target=8), YOU_AND_FOX, lambda g: (g.match.closer, g.match.winner) == (1, 0)
    )
    tab.page.set_viewport_size(PHONE)
    page = tab.open(links.game_link("", game.until(0)))
    click_through(tab, game, each=all_in_view(tab))
    tab.press("Review")
    page.get_by_role("link", name="Watch the replay").click()
    expect(page.get_by_text(f"Move 0 of {len(game.steps)}")).to_be_visible()
    tab.press("Next")
    expect(says(tab)).to_contain_text(f"Player 1 rolled {game.steps[0].scoring.name}.")
    tab.press("To the end")
    expect(page.get_by_role("heading", name="Player 1 won!")).to_be_visible()


def test_the_table_fits_a_phone_on_its_side_and_a_tap_on_the_dice_rolls_them(tab):
    tab.page.set_viewport_size({"width": 740, "height": 360})
    page = tab.open("play/greed/?seed=1")
    dice(tab).click()
    expect(dice(tab).get_by_role("button")).to_have_count(10)
    for part in (".table-pad", ".table-felt", ".table-buttons"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    "seats", ["", "&person=Alexandra+Johnson&person=Alexandra+Jones&bot=risky"]
)
def test_the_buttons_and_whole_names_are_in_view_on_a_short_phone(tab, seats):
    tab.page.set_viewport_size({"width": 375, "height": 553})
    page = tab.open(f"play/greed/#v=1&seed=1{seats}")
    for button in ("Roll", "Pick the most points", "Keep"):
        tab.press(button)
        assert page.evaluate("scrollY") == 0
        for part in (".table-pad", ".table-felt", ".table-buttons"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
    names = page.locator(".table-name")
    assert not any(names.evaluate_all("all => all.map((e) => e.scrollWidth > e.clientWidth)"))


def test_enter_in_a_name_field_leaves_the_game_in_play_and_a_new_game_can_be_undone(tab):
    page = tab.open("play/toss-up/?seed=3")
    tab.press("Roll")
    tab.press("New game")
    page.get_by_label("Name of player 1").fill("Ann")
    page.keyboard.press("Enter")
    tab.settle()
    expect(page.get_by_role("dialog", name="New game")).to_be_visible()
    tab.press("Start")
    expect(page.get_by_role("heading", name="Ann’s turn")).to_be_visible()
    tab.press("Back to the last game")
    expect(page.locator(".table-total b")).to_have_text("5")


def test_other_rules_chosen_far_down_a_phone_bring_the_dice_back_into_view(tab):
    tab.page.set_viewport_size({"width": 375, "height": 600})
    page = tab.open("play/toss-up/?seed=3")
    page.get_by_role("link", name="Your record").scroll_into_view_if_needed()
    expect(page.locator(".table-title")).not_to_be_in_viewport()
    tab.press("Quick game")
    expect(page.locator(".table-title")).to_be_in_viewport()


def test_new_game_on_a_challenge_leads_to_your_own_table(tab):
    page = tab.open("play/toss-up/#v=1&seed=3")
    tab.press("Roll")
    page.get_by_role("link", name="New game").click()
    tab.ready()
    tab.press("Start")
    expect(page).to_have_url(re.compile("play/toss-up/$"))
    expect(page.get_by_text("fixed by seed")).to_have_count(0)
    tab.open("play/toss-up/#v=1&seed=3")
    expect(page.locator(".table-total b")).to_have_text("5")


def test_a_whole_game_of_greed_by_keyboard(tab):
    game = played(Game(Greed(target=2000), YOU_AND_FOX, 1), Perfect())
    page = tab.open(links.game_link("", game.until(0)))
    for number, step in enumerate(game.steps):
        if step.seat == 0:
            wait_for(tab, game.until(number))
            keys = str(step.move)[1:] + "k" if isinstance(step.move, Keep) else str(step.move)[0]
            fewer = step.before.turn.left - step.move.dice if isinstance(step.move, Roll) else 0
            for key in "-" * fewer + keys + "s" * step.ends_turn:
                page.keyboard.press(key)
                tab.settle()
    expect(heading(tab, game)).to_be_visible()


def test_a_double_click_rolls_once_and_a_bot_then_plays_by_itself(tab):
    game = Game(TossUp(), YOU_AND_FOX, 3)
    page = tab.open("play/toss-up/?seed=3")
    tab.button("Roll").dblclick(delay=60)
    tab.settle()
    wait_for(tab, game.play(Roll(10)))
    tab.button("Bank").dblclick(delay=60)
    expect(page.get_by_role("heading", name="Fox’s turn")).to_be_visible()
    expect(tab.button("Roll")).to_be_disabled()
    expect(says(tab).locator("q")).to_contain_text("so I")
    tab.press("Faster")
    wait_for(tab, next(turn for turn in turns(game.with_moves("R10 B")) if not turn.mover.bot))


def turns(game):
    whole = played(game, Careful())
    return map(whole.until, range(len(game.steps), len(whole.steps)))


def test_the_tutor_and_arithmetic_mode(tab):
    page = tab.open("play/greed/#v=1&seed=1&scores=0-0&rolled=6666123345")
    tab.press("Settings")
    settings = page.get_by_role("dialog")
    tab.press("Tutor", settings)
    tab.press("From the cup")
    page.get_by_label("Arithmetic mode").check()
    tab.press("Done")
    tab.press("2", dice(tab))
    expect(says(tab)).to_contain_text("A 2 on its own scores nothing")
    tab.press("2", dice(tab))
    tab.press("5", dice(tab))
    tab.press("Keep")
    expect(page.get_by_role("dialog", name="Are you sure?")).to_be_visible()
    assert violations(page) == []
    tab.press("Show me")
    expect(page.get_by_role("columnheader", name="Win chance")).to_be_visible()
    assert violations(page) == []
    expect(dice(tab).get_by_role("button", name="6", pressed=True)).to_have_count(3)
    tab.press("Keep")
    for answer in ("18", "600"):
        expect(page.get_by_label("How many points")).to_be_focused()
        page.keyboard.type(answer)
        page.keyboard.press("Enter")
        tab.settle()
    expect(page.locator(".table-total b")).to_have_text("600")
    expect(page.locator(".table-cup")).to_be_visible()
    tab.press("Twist the cup")
    expect(dice(tab).get_by_role("button")).to_have_count(7)


def test_other_rules_are_solved_for_owl_with_a_progress_bar(tab):
    page = tab.open("play/toss-up/#v=1&target=40&dice=6&seed=1&person=&bot=perfect")
    page.locator(".live:has(.table)").evaluate(
        """live => live.addEventListener("rollbank:drawn", () => {
          if (live.querySelector("progress")) live.dataset.sawProgress = "";
        })"""
    )
    tab.press("Roll")
    tab.press("Bank")
    skip(tab)
    expect(tab.button("Roll")).to_be_enabled()
    expect(page.locator(".live[data-saw-progress]")).to_be_attached()


@pytest.mark.parametrize("width", [320, 1280])
def test_the_drills_keep_their_height_from_puzzle_to_puzzle(tab, width):
    tab.page.set_viewport_size({"width": width, "height": 740})
    page = tab.open("play/drills/?game=greed&seed=0")
    page.locator(".live:has(.table)").evaluate(
        """live => live.addEventListener("rollbank:drawn", () => {
          (window.heights ??= new Set()).add(live.querySelector(".table-felt").offsetHeight);
        })"""
    )
    page.evaluate("delete window.heights")
    for _ in range(6):
        tab.press("Bank")
        tab.press("Next puzzle")
    assert page.evaluate("heights.size") == 1


def test_drills_and_asking_the_coach(tab):
    page = tab.open("play/drills/?seed=1")
    tab.press("Roll")
    expect(page.get_by_text(re.compile("[01] of 1"))).to_be_visible()
    tab.press("Greed: which dice?")
    tab.button(re.compile("^Keep")).first.click()
    expect(page.get_by_text(re.compile("[012] of 2"))).to_be_visible()
    assert violations(page) == []

    page.set_viewport_size(PHONE)
    tab.open("play/coach/?game=greed")
    page.get_by_label("Your score").fill("1,200")
    for face in "6662341":
        tab.button(f"Add a {face}").click()
    tab.press("Ask the coach")
    expect(page.get_by_text("Keep three 6s: your chance of winning is")).to_be_in_viewport()
    page.get_by_role("link", name="Play on from here").click()
    expect(dice(tab).get_by_role("button")).to_have_text([""] * 7)


def test_bad_links_and_bad_saves_get_a_message(tab):
    tab.page.evaluate("rollbank.storage.write('game/toss-up', '{\"version\": 9}')")
    page = tab.open("play/toss-up/#v=1&moves=" + "R" * 500_000)
    expect(page.get_by_text("the limit is 16,000")).to_be_visible()
    expect(page.get_by_text("comes from a newer version")).to_be_visible()
    kept = page.evaluate("rollbank.storage.read('set-aside/game/toss-up/1')")
    assert kept == '{"version": 9}'


def test_full_storage_a_reload_in_mid_turn_and_a_second_tab(tab):
    def faces(each):
        return dice(each).get_by_role("button").evaluate_all("all => all.map((d) => d.ariaLabel)")

    page = tab.open("play/greed/")
    tab.press("Roll")
    rolled = faces(tab)
    assert len(rolled) == 10

    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    tab.open("play/toss-up/?seed=3")
    tab.press("Roll")
    tab.press("Bank")
    expect(page.get_by_text("isn't being saved")).to_be_visible()
    expect(page.locator(".table-score").first).to_have_text("5")

    tab.open("play/greed/")
    tab.reload()
    assert faces(tab) == rolled

    other = Tab(page.context.new_page(), tab.root)
    with other.asleep("play/greed/"):
        other.button("Roll").click()
    expect(other.page.get_by_text("your press didn't count")).to_be_visible()
    assert faces(other) == rolled
    other.press("Pick the most points")
    expect(other.page.get_by_text("your press didn't count")).to_have_count(0)
    other.press("Keep")
    expect(says(tab)).to_have_text(says(other).text_content())
    assert other.complaints == []

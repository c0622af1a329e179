"""From a finished daily game to its result, its stars and drills on a habit."""

from datetime import date

from playwright.sync_api import expect

from rollbank import Careful, TossUp, play
from rollbank_site.table import daily_game, links


def test_a_daily_game_leads_to_its_result_and_to_drills_on_its_habit(tab):
    start = daily_game.game_of(TossUp(), date(2026, 1, 5))
    steps = list(play(start.start, [Careful(), "fox"], seed=start.seed))
    last = max(number for number, step in enumerate(steps) if step.seat == 0)
    nearly_over = start.with_moves(" ".join(str(step.move) for step in steps[:last]))

    page = tab.open("play/daily/?day=2026-01-05")
    expect(page.get_by_role("heading", name="5 January 2026")).to_be_visible()
    page = tab.open(links.game_link("", nearly_over))
    tab.press("Bank" if steps[last].banked else "Roll")
    tab.press("Review")
    expect(page.get_by_text("Roll or Bank: daily Toss Up, 5 January 2026")).to_be_visible()
    expect(page.get_by_text("You banked too early")).to_be_visible()

    page.get_by_role("link", name="Practise this: Banking too early").click()
    expect(page.get_by_text("This is from one of your games.")).to_be_visible()
    tab.press("Roll")
    expect(page.get_by_text("This puzzle will come back on another visit.")).to_be_visible()

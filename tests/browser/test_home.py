from playwright.sync_api import expect


def test_a_turn_can_be_played_on_the_home_page(tab):
    page = tab.open("?seed=3")
    expect(tab.button("Bank")).to_be_disabled()
    tab.press("Roll")
    greens = page.get_by_role("img", name="green").count()
    tab.press("Bank")
    expect(page.get_by_text(f"You banked {greens} points.")).to_be_visible()

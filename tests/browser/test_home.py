from playwright.sync_api import expect


def test_roll_is_on_the_first_screen_of_a_phone(tab):
    tab.page.set_viewport_size({"width": 360, "height": 740})
    tab.open("")
    expect(tab.button("Roll")).to_be_in_viewport(ratio=1)


def test_a_turn_can_be_played_on_the_home_page(tab):
    page = tab.open("?seed=3")
    expect(tab.button("Bank")).to_be_disabled()
    tab.press("Roll")
    greens = page.get_by_role("img", name="green").count()
    tab.press("Bank")
    expect(page.get_by_text(f"You banked {greens} points.")).to_be_visible()

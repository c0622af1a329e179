"""A figure on the projector, a show of hands, and the class game by ear."""

from importlib.resources import files

from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.test_classroom import ana_and_ben_on_eight_greens, key
from tests.browser.test_read_aloud import LOCAL, REMOTE, VOICES
from tests.site.classroom.test_good_or_lucky import finished

LESSON = "lessons/one-die-many-rolls/"
FITS = "slot => slot.scrollHeight <= slot.clientHeight && slot.scrollWidth <= slot.clientWidth"
DOWN_EACH_COLUMN = """lines => lines
  .sort((one, other) => one.offsetLeft - other.offsetLeft || one.offsetTop - other.offsetTop)
  .map((line) => line.id)"""


def test_a_link_projects_a_prediction_and_then_its_experiment(tab):
    tab.page.set_viewport_size({"width": 1920, "height": 1080})
    page = tab.open(f"{LESSON}?project=reds")
    figure = page.locator(".slot.projecting")
    page.get_by_label("Hands for About 200 reds").fill("19")
    tab.press("One more hand for About 100 reds")
    expect(figure).to_contain_text("Hands counted: 20")
    expect(page.get_by_role("heading", name="Three colours")).to_have_count(0)
    tab.press("Reveal the answer")
    expect(figure).to_contain_text("1 of 20")
    assert violations(page) == []

    key(tab, "PageDown")
    expect(tab.button("Reveal the answer")).to_be_visible()
    expect(figure.locator("canvas").first).to_be_visible()
    assert page.url.endswith("?project=Settling")
    tab.settle()  # Python draws the figure again, in the size of type that fits.
    page.wait_for_function(FITS, arg=figure.element_handle())
    assert figure.locator(".card").bounding_box()["height"] > 900
    expect(figure).not_to_contain_text("16.7%")
    key(tab, "b")
    expect(figure).to_contain_text("1/6 = 16.7%")

    key(tab, "Escape")
    expect(tab.button("Lock it in")).to_be_visible()
    expect(page.get_by_label("Show the exact chances")).not_to_be_checked()
    assert page.url.endswith(LESSON) and page.evaluate("document.documentElement.style.length") == 0


def test_a_projected_question_has_its_story_beside_it_and_an_experiment_has_none(tab):
    page = tab.open("lessons/two-dice/?project=who-wins")
    story = page.get_by_role("group", name="What the question is about")
    expect(story).to_contain_text("Bo wins if the sum is 5, 6, 7, 8 or 9.")
    key(tab, "PageDown")
    expect(tab.button("Roll once")).to_be_visible()
    expect(story).to_be_hidden()


def test_a_question_about_a_table_is_projected_with_it_and_no_two_figures_share_a_title(tab):
    tab.page.set_viewport_size({"width": 1024, "height": 768})
    page = tab.open("lessons/winning-at-greed/?project=cafe")
    story = page.get_by_role("group", name="What the question is about")
    expect(story.get_by_role("columnheader", name="Soup")).to_be_in_viewport(ratio=0.95)
    tab.open("lessons/two-dice/?project=who-wins")
    options = page.get_by_role("combobox", name="Figure").get_by_role("option").all_inner_texts()
    titles = [option.partition(". ")[2] for option in options]
    assert len(set(titles)) == len(titles)
    assert any("(2 of " in title for title in titles)


def test_a_chart_does_not_keep_the_type_small_on_a_small_projector(tab):
    tab.page.set_viewport_size({"width": 1024, "height": 768})
    page = tab.open(f"{LESSON}?project=Settling")
    expect(page.locator(".slot.projecting canvas").first).to_be_visible()
    tab.press("Reveal the answer")
    expect(page.locator(".slot.projecting")).to_contain_text("1/6 = 16.7%")
    page.wait_for_function("parseInt(document.documentElement.style.fontSize) >= 20")


def test_back_closes_the_pooled_data_that_a_button_projected(tab):
    page = tab.open("classroom/data/")
    tab.press("Project, with the answer hidden")
    expect(page.locator(".class-reading")).to_have_text("The exact answer is hidden.")
    page.go_back()
    expect(page.locator(".class-reading")).to_contain_text("The exact chance of green is 50.0%")


def test_a_link_to_no_figure_opens_the_lesson(tab):
    page = tab.open(f"{LESSON}?project=<b>gone</b>")
    expect(page.locator(".notice")).to_contain_text("no figure called “<b>gone</b>”")
    expect(tab.button("Lock it in")).to_be_visible()


def test_the_class_game_is_called_by_a_voice_on_the_device(tab):
    page = ana_and_ben_on_eight_greens(tab)
    page.evaluate(VOICES, [REMOTE, LOCAL])
    tab.press("Speak")
    key(tab, "x")
    page.wait_for_function("spoken.some((each) => each.text === '8 points lost.')")
    assert set(page.evaluate("spoken.map((each) => each.voice.name)")) == {"Local"}

    page.evaluate(VOICES, [REMOTE])
    key(tab, "PageDown")
    expect(page.locator(".notice")).to_contain_text("no English voice on this device")
    expect(tab.button("Speak")).to_have_attribute("aria-pressed", "false")
    assert page.evaluate("spoken") == []


def test_with_reduced_motion_the_leaderboard_is_sorted_only_at_the_end(browser):
    board = finished()
    luck = board.luck
    before = [f"entrant-{row.number}" for row in luck.before]
    luck.play()
    while luck.games < 100:
        luck.tick(luck.ticks)
    ranked = [f"entrant-{row.number}" for row in luck.rows]
    assert ranked != before

    with browser.new_page() as page:

        def order_on_screen(motion):
            page.emulate_media(reduced_motion=motion)
            page.set_content(board.html())
            page.add_style_tag(
                content=files("rollbank_site.classroom.luck")
                .joinpath("luck.css")
                .read_text("utf-8")
            )
            return page.locator(".luck-board li").evaluate_all(DOWN_EACH_COLUMN)

        assert order_on_screen("no-preference") == ranked
        assert order_on_screen("reduce") == before
        luck.skip()
        assert order_on_screen("reduce") == [f"entrant-{row.number}" for row in luck.rows]

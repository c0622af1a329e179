import re

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    ("game", "row", "scores"),
    [("toss-up", "red green red", "1 point."), ("greed", "6", "–6003,6002,4004,800")],
)
def test_a_card_has_its_scores_and_prints_on_one_sheet(tab, game, row, scores):
    page = tab.open(f"rules/{game}/")
    heading = page.get_by_role("rowheader", name=row, exact=True)
    expect(page.get_by_role("row").filter(has=heading)).to_contain_text(scores)

    # A real print dialog can't be closed from here.
    page.evaluate("""() => {
      const real = print;
      window.print = () => {
        document.querySelector("main").dataset.printed = "yes";
        window.print = real;
      };
    }""")
    tab.button("Print this card").click()
    expect(page.locator("main")).to_have_attribute("data-printed", "yes")

    page.emulate_media(media="print")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1

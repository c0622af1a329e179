"""Reading aloud, with stand-ins for the device's voices."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import import_source

VOICES = """voices => {
  window.spoken = [];
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
  Object.assign(speechSynthesis, {
    getVoices: () => voices,
    speak: (utterance) => spoken.push(utterance),
    cancel: () => (spoken = []),
  });
}"""
REMOTE = {"name": "Online", "lang": "en-US", "localService": False, "default": True}
FRENCH = {"name": "Locale", "lang": "fr-FR", "localService": True, "default": False}
LOCAL = {"name": "Local", "lang": "en-GB", "localService": True, "default": False}
SPOKEN = "course/js/spoken.js"
IN_WORDS = {
    "1/6 + 2/3 = 5/6": "one sixth plus 2 thirds equals 5 sixths",
    "It is 5/36, or 13.9%.": "It is 5 over 36, or 13.9 percent.",
    "1/1,024 and 3/2": "1 over 1,024 and 3 halves",
    "(1/2)ⁿ − 6² × 2¹⁰": "(one half) to the power of n minus 6 squared times 2 to the power of 10",
    "P(red | odd) ≈ ½": "the probability of red given odd is about one half",
    "4! = 24, and C(10, 3)": "4 factorial equals 24, and 10 choose 3",
    "You rolled 6! Well done.": "You rolled 6! Well done.",
    "✓ Faces 1–3 give -2, or 2½": "Faces 1 to 3 give minus 2, or 2 and one half",
}


@pytest.fixture
def page(tab):
    page = tab.open("lessons/the-chance-of-a-bust/")
    page.evaluate(VOICES, [REMOTE, FRENCH, LOCAL])
    return page


def test_symbols_are_spoken_as_words(page):
    module = import_source(page, SPOKEN)
    spoken = page.evaluate(f"async texts => texts.map((await {module}).inWords)", list(IN_WORDS))
    assert spoken == list(IN_WORDS.values())


def test_dice_and_tables_are_spoken_and_hidden_things_are_not(page):
    die = '<svg class="die" role="img" aria-label="{}"></svg>'
    html = (
        f"<p>You roll {die.format('red')}{die.format('green')}. Oh!</p><p hidden>No</p>"
        "<details><summary>More</summary>No</details><pre>no()</pre><button>No</button>"
        "<table><thead><tr><th><th>Bus<tbody><tr><th>Late<td>4</table>"
    )
    module = import_source(page, SPOKEN)
    read = f"""async html => {{
      const box = document.querySelector("main").appendChild(document.createElement("div"));
      box.innerHTML = html;
      return (await {module}).sentencesIn(box);
    }}"""
    assert page.evaluate(read, html) == ["You roll red, green.", "Oh!", "More", "Late, Bus: 4"]


def test_a_question_is_read_by_a_local_voice_until_it_is_stopped(tab, page):
    quiz = page.locator(".quiz").last
    button = tab.button("Read aloud", quiz)
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")
    assert set(page.evaluate("spoken.map((each) => each.voice.name)")) == {"Local"}
    said = " ".join(page.evaluate("spoken.map((each) => each.text)"))
    first, second = (
        text.split()[-3:] for text in quiz.locator(".ask-text").all_text_contents()[:2]
    )
    assert " ".join(first) in said and " ".join(second) not in said
    button.click()
    assert page.evaluate("spoken") == []

    tab.button("Read this step aloud").first.click()
    assert page.evaluate("spoken[0].text") == page.locator(".step > :is(h2, p)").first.inner_text()
    tab.open("glossary/")
    assert page.evaluate("spoken") == []


def test_without_a_local_voice_nothing_is_spoken_and_the_page_says_why(tab, page):
    page.evaluate(VOICES, [REMOTE, FRENCH])
    tab.button("Read this step aloud").first.click()
    expect(page.get_by_text("no English voice on this device")).to_be_visible()
    assert page.evaluate("spoken") == []


def test_a_practice_question_is_read_without_its_controls(tab):
    page = tab.open("practice/?skill=binomial&level=core&seed=1")
    page.evaluate(VOICES, [LOCAL])
    tab.button("Read the question aloud").click()
    said = " ".join(page.evaluate("spoken.map((each) => each.text)"))
    assert page.locator(".ask-text").inner_text().split()[0] in said
    assert "Hint" not in said and "Check" not in said

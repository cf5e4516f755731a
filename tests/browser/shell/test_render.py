import pytest
from playwright.sync_api import expect

SET_UP = """async () => {
  const {el} = await import("/static/web/js/dom.js");
  const {render} = await import("/static/web/js/render.js");
  const root = document.querySelector("main");
  window.show = (names, size = 0) => render(root, el("ul", {"data-refocus": "h1"},
    ...names.map((name) => el("li", {"data-key": name, style: {"--size": size}},
      el("input", {"aria-label": name}),
      el("button", {onclick: () => { document.title = `${name} ${size}`; }}, name),
    ))), "", null, false, el("h1", {tabindex: -1}, "End"));
  show(["a", "b", "c"]);
}"""


@pytest.fixture
def page(phones):
    page = phones()
    page.goto("/")
    page.evaluate(SET_UP)
    return page


def test_a_moved_element_keeps_its_focus_and_what_was_typed(page):
    page.get_by_label("c", exact=True).fill("typed")
    page.evaluate("show(['c', 'd', 'a'])")
    expect(page.locator("main button")).to_have_text(["c", "d", "a"])
    expect(page.get_by_label("c", exact=True)).to_have_value("typed")
    expect(page.get_by_label("c", exact=True)).to_be_focused()
    page.evaluate("show(['d', 'a'])")
    expect(page.locator("h1")).to_be_focused()
    expect(page.locator("main")).to_have_text("daEnd")


def test_a_kept_element_gets_the_new_handler_and_style_and_stays_busy(page):
    page.evaluate("document.querySelector('main button').ariaBusy = true; show(['a'], 7)")
    expect(page.locator("main button")).to_have_attribute("aria-busy", "true")
    expect(page.locator("main li")).to_have_css("--size", "7")
    page.locator("main button").press("Enter")
    expect(page).to_have_title("a 7")

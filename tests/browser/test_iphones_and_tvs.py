"""What iPhones and old televisions need, as far as a new Chromium can show it."""

import re

from playwright.sync_api import expect

from tests.browser import evening, spicy
from tests.browser.helpers import assert_accessible, call_api, open_room, room_api, screenshot

LACKING = """const supports = CSS.supports;
CSS.supports = (condition) => !/%s/.test(condition) && supports(condition);"""
# The elements that show that text to the browser's translator.
TRANSLATED = """(name) => [...document.querySelectorAll("main *:not(script)")]
  .filter((node) => [...node.childNodes].some((child) => child.data?.includes(name)))
  .filter((node) => node.translate && node.checkVisibility()).map((node) => node.outerHTML)"""


def move(old, new):
    old.get_by_role("button", name="Move to another browser").click()
    link = old.locator("dialog .address").inner_text()
    assert old.locator("dialog").evaluate("node => node.scrollWidth <= node.clientWidth")
    screenshot(old, "carry-link")
    evening.follow(new, link)
    button = new.get_by_role("button", name="Move here")
    expect(button).to_be_visible()
    assert_accessible(new)
    screenshot(new, "carry-arrival")
    button.click()


def test_the_turn_glows_names_stay_as_typed_and_a_seat_moves_without_the_host(phones):
    ana, bo, other_browser = phones(), phones(), phones()
    spicy.start_game([ana, bo])
    glow = "getComputedStyle(document.body, '::after').boxShadow != 'none'"
    assert (ana.evaluate(glow), bo.evaluate(glow)) == (True, False)
    screenshot(ana, "turn-glow")
    bo.get_by_role("button", name="Menu").click()
    spicy.lay_a_card(ana)
    expect(bo.locator("dialog .toast")).to_have_text("Your turn")
    assert (bo.evaluate(TRANSLATED, "Ana"), bool(bo.evaluate(TRANSLATED, "Pass"))) == ([], True)

    move(bo, other_browser)
    expect(spicy.cards(other_browser)).to_have_count(6)
    expect(bo.get_by_role("alert").last).to_contain_text("your seat moved")


def test_a_guest_moves_and_the_wifi_code_fits_the_signs_and_the_tv(phones, server):
    organiser, old, new = phones(1280, 720), phones(), phones()
    code = evening.plan(organiser, server)
    signs = organiser.url.rsplit("/", 2)[0] + "/signs/"
    organiser.goto(signs)
    organiser.get_by_role("link", name="Wi-Fi code").click()
    organiser.get_by_label("Network’s name").fill("Olive’s flat")
    organiser.get_by_label("Password").fill("a long password")
    organiser.get_by_role("button", name="Save").click()
    expect(organiser.locator(".messagelist")).to_contain_text("Saved")
    organiser.goto(signs)
    expect(organiser.get_by_alt_text("QR code of the Wi-Fi")).to_have_count(4)
    screenshot(organiser, "wifi-signs")
    assert len(re.findall(rb"/Type /Page\b", organiser.pdf(format="Letter"))) == 4
    evening.follow(organiser, call_api(organiser, "GET", f"/events/{code}/dashboard")["tv_url"])
    for name in ("QR code of the Wi-Fi", "QR code of the link"):
        expect(organiser.get_by_alt_text(name)).to_be_in_viewport(ratio=1)

    call_api(old, "POST", f"/events/{code}/guests", {"name": "Rose", "cookie": True})
    old.goto(f"/e/{code}")
    move(old, new)
    expect(new.get_by_text("You are here as Rose.")).to_be_visible()
    assert new.evaluate(TRANSLATED, "Rose") == []
    screenshot(organiser, "wifi-event-tv")


def test_a_phone_below_its_floor_is_told_and_may_still_be_a_tv_with_a_wifi_code(phones):
    host, old, ancient = phones(), phones(1280, 720), phones()
    code = open_room(host, "spicy", "Ana")
    link = room_api(host, "POST", "/screens", {"hide_text": False})["url"]
    old.add_init_script(LACKING % "has")
    ancient.add_init_script(LACKING % "has|min")
    expect(host.locator("#old-browser")).to_be_hidden()
    for page in (old, ancient):
        page.goto(f"/r/{code}")
        expect(page.locator("#old-browser")).to_be_visible()
        page.goto("/check")
        expect(page.locator("#check-page")).to_have_attribute("data-state", "bad")
        expect(page.get_by_text("as a TV")).to_be_visible(visible=page is old)
        screenshot(page, "too-old")
        evening.follow(page, link)
        expect(page.locator("#old-browser")).to_be_visible(visible=page is ancient)

    old.get_by_role("button", name="Wi-Fi code").click()
    old.get_by_label("Network’s name").fill("Ana’s flat")
    old.get_by_role("button", name="Save").click()
    wifi = old.get_by_alt_text("QR code of the Wi-Fi")
    expect(wifi).to_have_attribute("src", re.compile("^data:"))
    screenshot(old, "wifi-room-tv")
    for image in (wifi, old.get_by_alt_text("QR code of the link")):
        expect(image).to_be_in_viewport(ratio=1)

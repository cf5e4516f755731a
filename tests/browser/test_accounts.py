import re

from playwright.sync_api import expect

from tests.browser.helpers import assert_accessible, screenshot
from tests.servers import PASSWORD, Server


def link_in(text):
    return re.search(r"/accounts/\S+", text)[0]


def test_the_first_admin_invites_an_organiser_who_makes_a_token(phones, tmp_path):
    with Server(tmp_path) as server:
        ada = phones(1280, 800, server=server)
        ada.goto(link_in(server.log.read_text()))
        assert_accessible(ada)
        screenshot(ada, "first-admin")
        ada.get_by_label("Username").fill("ada")
        for field in ada.locator("[type=password]").all():
            field.fill(PASSWORD)
        ada.get_by_role("button", name="Create the account").click()
        ada.wait_for_url("**/admin/")
        ada.goto("/admin/accounts/user/add/")
        ada.get_by_label("Username").fill("olive")
        ada.get_by_role("button", name="Save", exact=True).click()
        link = link_in(ada.locator(".secrets code").inner_text())
        assert_accessible(ada)
        screenshot(ada, "password-link")

        olive = phones(server=server)
        olive.goto(link)
        assert_accessible(olive)
        screenshot(olive, "set-password")
        for field in olive.locator("[type=password]").all():
            field.fill(PASSWORD)
        olive.get_by_role("button", name="Save and log in").click()
        olive.wait_for_url("**/admin/")
        olive.goto("/admin/accounts/apitoken/add/")
        olive.get_by_role("button", name="Save", exact=True).click()
        expect(olive.locator(".secrets code")).to_contain_text("hsa_")
        olive.get_by_role("link", name="Password", exact=True).click()
        expect(olive.get_by_label("Old password")).to_be_visible()
        assert_accessible(olive)
        olive.goto(link)
        expect(olive.get_by_role("heading", name="This link no longer works")).to_be_visible()
        assert_accessible(olive)

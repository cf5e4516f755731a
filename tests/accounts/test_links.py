import re
from io import StringIO

import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command

from hotseat.accounts.links import first_admin_path, set_password_path
from hotseat.accounts.models import User
from tests.servers import PASSWORD

pytestmark = pytest.mark.django_db


def link_in(text):
    return re.search(r"http://[^/]+(/accounts/password/[^\s<]+)", text)[1]


def printed_link(*command):
    call_command(*command, stdout=(printed := StringIO()))
    return link_in(printed.getvalue())


def create_first_admin(client, path, name="ada", password=PASSWORD):
    return client.post(path, {"username": name, "password1": password, "password2": password})


def set_password(client, link):
    form = client.get(link, follow=True)
    passwords = {"new_password1": PASSWORD, "new_password2": PASSWORD}
    return client.post(form.request["PATH_INFO"], passwords)


def test_the_first_link_creates_one_admin_and_logs_them_in(client):
    path = first_admin_path()
    assert create_first_admin(client, path).url == "/admin/"
    assert get_user(client).is_admin
    assert create_first_admin(client, path, "eve").status_code == 404
    assert User.objects.count() == 1


def test_the_first_link_refuses_a_weak_password_and_still_works(client):
    path = first_admin_path()
    assert "too common" in create_first_admin(client, path, password="password").text
    assert create_first_admin(client, path).status_code == 302


@pytest.mark.parametrize("secret", ["first", "first.abc.def", "%00", "%ff"])
def test_a_made_up_first_link_does_nothing(client, secret):
    assert create_first_admin(client, f"/accounts/setup/{secret}/").status_code == 404
    assert not User.objects.exists()


def test_links_expire(client, settings, owner):
    paths = [first_admin_path(), set_password_path(owner)]
    settings.PASSWORD_RESET_TIMEOUT = -1
    assert [client.get(path, follow=True).status_code for path in paths] == [404, 404]


def test_adduser_prints_a_link_that_works_once(client):
    link = printed_link("adduser", "mo", "--role", "moderator")
    assert not User.objects.get().has_usable_password()
    assert set_password(client, link).url == "/admin/"
    assert get_user(client).role == "moderator"
    assert get_user(client).check_password(PASSWORD)
    assert set_password(client, link).status_code == 404


@pytest.mark.parametrize("name", ["OLIVE", "two words", "", "x" * 151, "a\0b"])
def test_adduser_refuses_a_taken_or_impossible_name(owner, name):
    with pytest.raises(CommandError):
        call_command("adduser", name)
    assert User.objects.count() == 1


def test_the_operator_can_reset_a_password(client, owner):
    set_password(client, printed_link("resetpassword", owner.username))
    assert get_user(client) == owner


def test_a_link_does_not_revive_an_account_that_is_switched_off(client, owner):
    link = set_password_path(owner)
    User.objects.update(is_active=False)
    assert set_password(client, link).status_code == 404


@pytest.mark.parametrize("user_id", ["AA", "_w", "OTk5OTk5OTk5OTk5OTk5OTk5OTk5OTk5", "!"])
def test_a_garbled_password_link_is_not_found(client, user_id):
    assert client.get(f"/accounts/password/{user_id}/x-y/").status_code == 404


@pytest.mark.parametrize("password", ["forgotten", None])
def test_a_forgotten_or_never_chosen_password_is_set_by_email(
    client, settings, mailoutbox, password
):
    settings.SENDS_EMAIL, settings.PUBLIC_URL = True, "http://party.example.org"
    user = User.objects.create_user("olive", "olive@example.org", password)
    known = client.post("/accounts/forgotten/", {"email": user.email})
    unknown = client.post("/accounts/forgotten/", {"email": "nobody@example.org"})
    [mail] = mailoutbox
    assert "on its way" in known.text
    assert "on its way" in unknown.text
    assert settings.PUBLIC_URL in mail.body
    set_password(client, link_in(mail.body))
    assert get_user(client) == user


def test_without_email_the_page_says_whom_to_ask(client):
    assert "/accounts/forgotten/" in client.get("/admin/login/").text
    page = client.get("/accounts/forgotten/").text
    assert "hotseat resetpassword" in page
    assert 'type="email"' not in page


def test_an_admin_adds_an_account_and_gets_its_link(client, admin):
    client.force_login(admin)
    page = client.post("/admin/accounts/user/add/", {"username": "mo", "role": "moderator"})
    client.logout()
    set_password(client, link_in(page.text))
    assert get_user(client).username == "mo"

from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db.models import F

from hotseat.accounts.links import set_password_path
from hotseat.accounts.middleware import PASSWORD_FORMS
from hotseat.accounts.models import User
from hotseat.rooms.signals import purge_due
from tests.accounts.test_links import set_password
from tests.servers import PASSWORD

pytestmark = pytest.mark.django_db
USERS = "/admin/accounts/user/"


def log_in(client, name, password=PASSWORD, address="127.0.0.1"):
    form = {"username": name, "password": password}
    return client.post("/admin/login/", form, REMOTE_ADDR=address).status_code


@pytest.fixture
def locked(client):
    user = User.objects.create_user("olive", password=PASSWORD)
    assert [log_in(client, "olive", "wrong") for _ in range(5)] == [200, 200, 200, 200, 429]
    assert log_in(client, "olive") == 429
    return user


def test_a_lockout_spares_others_at_that_address_and_the_owner_elsewhere(client, locked):
    User.objects.create_user("theo", password=PASSWORD)
    assert log_in(client, "theo") == 302
    client.logout()
    assert log_in(client, "olive", address="127.0.0.2") == 302


def test_a_lockout_ends_by_itself(client, locked):
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=16))
    assert log_in(client, "olive") == 302


def test_a_new_password_ends_a_lockout(client, locked):
    set_password(client, set_password_path(locked))
    client.logout()
    assert log_in(client, "olive") == 302


def test_an_admin_can_end_a_lockout(client, locked, admin):
    client.force_login(admin)
    client.post(USERS, {"action": "unlock", "_selected_action": locked.pk})
    client.logout()
    assert log_in(client, "olive") == 302


@pytest.mark.parametrize("name", ["a\0b", "x" * 5000, ""])
def test_a_strange_name_is_a_failed_login(client, name):
    assert log_in(client, name) == 200
    assert get_user(client).is_anonymous


def test_createsuperuser_makes_an_admin():
    call_command("createsuperuser", "--noinput", username="root", email="", verbosity=0)
    assert User.objects.get().is_admin


def test_only_admins_manage_accounts(client, owner, moderator):
    for user in (owner, moderator):
        client.force_login(user)
        promotion = {"username": user.username, "role": "admin", "is_active": "on"}
        assert client.get(USERS).status_code == 403
        assert client.post(f"{USERS}{user.pk}/change/", promotion).status_code == 403


def test_an_admin_changes_any_role_but_their_own(client, admin):
    other = User.objects.create_user("otto", role="admin")
    client.force_login(admin)
    for user in (admin, other):
        demotion = {"username": user.username, "role": "organiser"}
        assert client.post(f"{USERS}{user.pk}/change/", demotion).status_code == 302
    assert User.objects.get(is_superuser=True, is_active=True) == admin


def test_the_admin_is_english_in_any_browser(client):
    assert '<html lang="en"' in client.get("/admin/login/", HTTP_ACCEPT_LANGUAGE="de").text


def test_one_address_cannot_try_passwords_for_name_after_name(client, settings):
    settings.RATE_LIMITS = True
    # Twice the limit, since its window may end on the way.
    tries = (
        log_in(client, f"name-{n}", address="127.0.0.3") for n in range(2 * PASSWORD_FORMS.most + 1)
    )
    assert 429 in tries
    assert log_in(client, "olive", address="127.0.0.4") == 200


def test_the_purge_forgets_old_logins_and_failures(client, locked, admin):
    client.force_login(admin)
    purge_due.send(None, idle_since=0)
    assert (Session.objects.count(), AccessAttempt.objects.count()) == (1, 1)
    Session.objects.update(expire_date=F("expire_date") - timedelta(days=15))
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=16))
    purge_due.send(None, idle_since=0)
    assert (Session.objects.count(), AccessAttempt.objects.count()) == (0, 0)

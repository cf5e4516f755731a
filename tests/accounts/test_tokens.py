import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from hotseat.accounts.models import ApiToken
from hotseat.accounts.tokens import account_for, issue_token

TOKENS = "/admin/accounts/apitoken/"


def test_a_token_names_its_account_and_is_not_stored(owner):
    token = issue_token(user=owner)
    assert account_for(token) == owner
    assert token[4:-4] not in str(ApiToken.objects.values().get())


@pytest.mark.parametrize("token", ["", "hsa_", "hsa_wrong", "hsa_\0", "hsa_\ud800", "other"])
def test_anything_else_names_nobody(owner, token):
    issue_token(user=owner)
    assert account_for(token) is None


def test_switching_an_account_off_stops_its_tokens(owner):
    token = issue_token(user=owner)
    owner.is_active = False
    owner.save()
    assert account_for(token) is None


def test_the_command_prints_the_token_alone_on_its_last_line(owner):
    call_command("token", owner.username, stdout=(printed := StringIO()))
    assert account_for(printed.getvalue().splitlines()[-1]) == owner


@pytest.mark.parametrize("name", ["nobody", "a\0b", "\udcff"])
def test_the_command_refuses_an_unknown_name(db, name):
    with pytest.raises(CommandError, match="no active account"):
        call_command("token", name)


def test_the_admin_shows_a_new_token_once_and_revokes_it(client, moderator):
    client.force_login(moderator)
    token = re.search(r"hsa_[\w-]+", client.post(f"{TOKENS}add/", {"label": "bot"}).text)[0]
    row = ApiToken.objects.get()
    assert account_for(token) == moderator
    assert token not in client.get(TOKENS).text + client.get(f"{TOKENS}{row.pk}/change/").text
    client.post(f"{TOKENS}{row.pk}/delete/", {"post": "yes"})
    assert account_for(token) is None


def test_only_its_owner_or_an_admin_sees_or_revokes_a_token(client, owner, stranger, admin):
    token = issue_token(user=owner, label="my-script")
    revoke = f"{TOKENS}{ApiToken.objects.get().pk}/delete/"
    client.force_login(stranger)
    assert "my-script" not in client.get(TOKENS).text
    client.post(revoke, {"post": "yes"})
    assert account_for(token) == owner
    client.force_login(admin)
    client.post(revoke, {"post": "yes"})
    assert account_for(token) is None

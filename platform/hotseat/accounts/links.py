"""One-time links: the first admin's, and those that set a password."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core import signing
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from decks.roles import Role
from hotseat.accounts.models import User

_signer = signing.TimestampSigner(salt="hotseat.first-admin", sep=".")


def has_admin() -> bool:
    return User.objects.filter(role=Role.ADMIN).exists()


def first_admin_path() -> str:
    return reverse("first_admin", args=[_signer.sign("first")])


def opens_first_admin(secret: str) -> bool:
    try:
        _signer.unsign(secret, max_age=timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT))
    except signing.BadSignature:
        return False
    return not has_admin()


def set_password_path(user: User) -> str:
    user_id = urlsafe_base64_encode(str(user.pk).encode())
    return reverse(
        "password_reset_confirm", args=[user_id, default_token_generator.make_token(user)]
    )

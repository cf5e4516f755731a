from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib.auth.forms import PasswordResetForm, UserCreationForm, UsernameField

from decks.roles import Role
from hotseat.accounts.models import User


class AccountForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["username", "email", "role"]
        field_classes = {"username": UsernameField}
        help_texts = {"email": "Optional. Used only to reset a forgotten password."}

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if User.objects.filter(username__iexact=name).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError(f"There is already an account named {name}.")
        return name


class NewAccountForm(AccountForm):
    """An account whose owner chooses the password later, through a link."""

    def save(self, commit: bool = True) -> User:
        self.instance.set_unusable_password()
        return super().save(commit)


class FirstAdminForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]
        field_classes = {"username": UsernameField}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.instance.role = Role.ADMIN


class ForgottenPasswordForm(PasswordResetForm):
    def get_users(self, email: str) -> Iterable[User]:
        # Django leaves out accounts with no password yet, whose first link may have expired.
        return User.objects.filter(email__iexact=email, is_active=True)

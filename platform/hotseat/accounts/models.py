from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.db import models

from decks.roles import Role


class UserManager(auth.UserManager["User"]):
    def create_superuser(self, *args: Any, **fields: Any) -> "User":
        return super().create_superuser(*args, **fields | {"role": Role.ADMIN})


class User(auth.AbstractUser):
    role = models.CharField(
        max_length=16,
        choices=Role,
        default=Role.ORGANISER,
        help_text="Organisers write decks and run events. Moderators review cards. "
        "Admins do both, and manage accounts.",
    )

    objects: ClassVar[UserManager] = UserManager()

    def save(self, *args: Any, **kwargs: Any) -> None:
        # The role is the one source of rights, and every role works in the admin.
        self.is_staff = True
        self.is_superuser = self.role == Role.ADMIN
        super().save(*args, **kwargs)

    @property
    def is_admin(self) -> bool:
        return self.role == Role.ADMIN

    @property
    def can_organise(self) -> bool:
        return self.role in (Role.ORGANISER, Role.ADMIN)

    @property
    def can_moderate(self) -> bool:
        return self.role in (Role.MODERATOR, Role.ADMIN)


class ApiToken(models.Model):
    """Only a hash is stored. Deleting the row revokes the token."""

    user = models.ForeignKey(
        User, models.CASCADE, related_name="api_tokens", verbose_name="account"
    )
    label = models.CharField(max_length=80, blank=True, help_text="What the token is for.")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    ending = models.CharField(max_length=4, editable=False)
    created_at = models.DateTimeField("created", auto_now_add=True)

    # Known only to the object that has just been made.
    secret = ""

    class Meta:
        verbose_name = "API token"
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return f"{self.label or 'Token'} (…{self.ending})"

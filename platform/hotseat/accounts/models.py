from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models

from decks.roles import Role


class User(AbstractUser):
    role = models.CharField(max_length=16, choices=Role, default=Role.ORGANISER)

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

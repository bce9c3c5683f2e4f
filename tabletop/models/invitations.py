"""The one-use link that creates the first admin account."""

from django.contrib.auth import get_user_model
from django.db import models

from tabletop.core import tokens


class AdminInvitationQuerySet(models.QuerySet["AdminInvitation"]):
    def issue(self) -> str | None:
        """A new token, or None if there is an admin already."""
        if _admin_exists():
            self.all().delete()
            return None
        token = tokens.new_token()
        self.create(digest=tokens.digest(token))
        return token

    def is_open(self, token: str) -> bool:
        return self.filter(digest=tokens.digest(token)).exists() and not _admin_exists()

    def use(self, token: str) -> bool:
        """Spend every invitation. Of two who try at once, only one is told True."""
        return self.is_open(token) and self.all().delete()[0] > 0


class AdminInvitation(models.Model):
    digest = models.CharField(max_length=64, unique=True)

    objects = AdminInvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Admin invitation {self.pk}"


def _admin_exists() -> bool:
    return get_user_model().objects.filter(is_superuser=True).exists()

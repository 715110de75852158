from uuid import uuid4

from django.contrib.postgres.fields import ArrayField
from django.db import models


class Installation(models.Model):
    """The one row by which a machine tells whether its keys and its file store are the right ones.

    A key's mark is a keyed hash, from which the key cannot be had.
    """

    id = models.UUIDField(primary_key=True, default=uuid4)  # The file store holds it too.
    secret_key = models.CharField(max_length=32)  # The mark of the one that signs now.
    audit_keys = ArrayField(models.CharField(max_length=32))  # Of all that have signed.

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.id)

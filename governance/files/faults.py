from django.utils.translation import gettext as _


class StoreFault(OSError):
    """The bucket's server cannot be reached, or has refused."""

    def __str__(self) -> str:
        return _("The file store cannot be used: %s") % self.strerror

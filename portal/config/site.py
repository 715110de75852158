"""Django's admin, on our own site."""

from django.contrib.admin.apps import AdminConfig


class SiteConfig(AdminConfig):
    default_site = "portal.config.sections.Site"

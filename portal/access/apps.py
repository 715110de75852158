from django.apps import AppConfig


class AccessPagesConfig(AppConfig):
    name = "portal.access"
    label = "access_pages"

from importlib import import_module

from django.apps import AppConfig


class ComplianceConfig(AppConfig):
    name = "portal.compliance"

    def ready(self) -> None:
        from governance.access.rights import basis_of
        from governance.audit import context

        context.process.find_basis = basis_of
        import_module("portal.compliance.sealed")

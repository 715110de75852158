from typing import Any

from django.apps import AppConfig
from django.core.signals import request_finished


class AuditConfig(AppConfig):
    name = "governance.audit"

    def ready(self) -> None:
        from governance.audit import context

        def leave_request(**_: Any) -> None:
            context.enter(None)

        request_finished.connect(leave_request, weak=False, dispatch_uid=self.name)

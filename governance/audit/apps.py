from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out, user_login_failed
from django.core.signals import request_finished


class AuditConfig(AppConfig):
    name = "governance.audit"

    def ready(self) -> None:
        from governance.accounts.models import User
        from governance.audit import context
        from governance.audit.actions import record
        from governance.audit.models import Act

        acts = {user_logged_in: Act.SIGNED_IN, user_logged_out: Act.SIGNED_OUT}

        def record_session(signal: Any, user: Any, **_: Any) -> None:
            if user:
                record(acts[signal], by=user)

        def record_failure(credentials: dict[str, str], **_: Any) -> None:
            if user := User.objects.filter(username=credentials.get("username", "")).first():
                record(Act.REFUSED, by=user, code="sign_in")

        def leave_request(**_: Any) -> None:
            context.enter(None)

        request_finished.connect(leave_request, weak=False, dispatch_uid=self.name)
        user_login_failed.connect(record_failure, weak=False, dispatch_uid=self.name)
        for signal in acts:
            signal.connect(record_session, weak=False, dispatch_uid=self.name)

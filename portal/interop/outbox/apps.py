from django.apps import AppConfig
from django.db.models.signals import post_save
from django.utils.translation import gettext_lazy as _


class OutboxConfig(AppConfig):
    name = "portal.interop.outbox"
    label = "interop_outbox"
    verbose_name = _("Hospital systems")

    def ready(self) -> None:
        from portal.chart import outgoing
        from portal.documents.signals import signed
        from portal.interop.outbox import posting
        from portal.interop.outbox.fhir.echoes import is_echo

        outgoing.register(is_echo)
        signed.connect(posting.on_signature)
        post_save.connect(posting.on_prescription_step, "pharmacy.Step")

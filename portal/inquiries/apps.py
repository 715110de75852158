from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_save


class InquiriesConfig(AppConfig):
    name = "portal.inquiries"

    def ready(self) -> None:
        from governance.audit.chain.contents import Attachment, attach
        from governance.audit.models import Act
        from portal.documents.models import Signature
        from portal.inquiries.models import Seal
        from portal.inquiries.recall.indexing import on_signature

        import_module("portal.inquiries.recall.shipped")
        post_save.connect(on_signature, Signature)
        attach(Attachment(Act.CASE_SEALED, Seal, "id", ("case_id", "inventory", "sealed_at")))

from django.apps import AppConfig


class Hl7Config(AppConfig):
    name = "portal.interop.hl7"
    label = "interop_hl7"
    verbose_name = "HL7 v2"

    def ready(self) -> None:
        from portal.chart import formats

        formats.register("portal.interop.hl7.files.FORMAT")

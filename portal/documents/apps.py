from django.apps import AppConfig


class DocumentsConfig(AppConfig):
    name = "portal.documents"

    def ready(self) -> None:
        from agents.runs import variants
        from agents.tools import registry
        from governance import sources
        from portal.documents import deaths, facts, merges  # noqa: F401

        registry.register(facts.TOOL)
        variants.register(deaths.ended_in_death)
        sources.register([facts.KIND], facts.DocumentShelf())

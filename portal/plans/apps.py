from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PlansConfig(AppConfig):
    name = "portal.plans"
    verbose_name = _("Precondition plans")

    def ready(self) -> None:
        from agents.runs.methods import GATES
        from agents.tools import registry
        from governance import sources
        from portal.chart.signals import arrived
        from portal.documents.signals import signed, signing
        from portal.plans import gates, reminders, shelf, tasks, tool
        from portal.plans.actions.recording import cancelled, changed
        from portal.plans.methods import chart_checks, chart_things
        from portal.plans.methods import registry as methods

        methods.register(chart_things, chart_checks)
        registry.register(tool.TOOL)
        sources.register([shelf.KIND], shelf.PlanShelf())
        arrived.connect(tasks.on_arrival)
        signed.connect(tasks.on_signature)
        changed.connect(reminders.close_what_is_met)
        cancelled.connect(reminders.dismiss_all)
        signing.connect(gates.before_signing)
        GATES.append(gates.before_stage)

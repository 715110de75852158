from django.apps import AppConfig


class TrialsConfig(AppConfig):
    name = "portal.trials"

    def ready(self) -> None:
        from agents.runs import kinds
        from agents.runs.models import FailureStage, Step
        from governance.gateway import pins
        from portal.trials.queries import deployment_on_trial
        from portal.trials.reading import rehearse

        kinds.register(Step.Kind.REHEARSE, kinds.Kind(rehearse, FailureStage.TOOL))
        pins.register(deployment_on_trial)

"""Announcements are posted by triggers: within the act's own statement, however it came about."""

import pgtrigger

from agents.runs.models import UNFINISHED, Run
from portal.worklist.models import Move, Step

_POST = """
    INSERT INTO interop_outbox_letter (line_id, kind, thread, number)
    SELECT line.id, {letter} FROM interop_outbox_webhook AS hook
    JOIN interop_line AS line USING (organisation_id, slug)
    WHERE hook.state = 'approved' AND line.kind = 'interop_outbox.webhook' AND {wanted};
    RETURN NULL;
"""
_RUN = _POST.format(
    letter="'run.finished', NEW.id, 0",
    wanted="""hook.takes_runs AND organisation_id = NEW.organisation_id
        AND NOT EXISTS (SELECT FROM trials_trial WHERE run_id = NEW.id)""",
)
_ITEM = _POST.format(
    letter="NEW.state || '.created', NEW.item_id, NEW.number",
    wanted="""hook.takes_tasks
        AND organisation_id = (SELECT organisation_id FROM worklist_item WHERE id = NEW.item_id)""",
)
_UNFINISHED = [state.value for state in UNFINISHED]


class AnnouncedRun(Run):
    class Meta:
        proxy = True
        default_permissions = ()
        triggers = [
            pgtrigger.Trigger(
                name="announced",
                when=pgtrigger.After,
                operation=pgtrigger.UpdateOf("state"),
                condition=pgtrigger.Q(old__state__in=_UNFINISHED)
                & ~pgtrigger.Q(new__state__in=_UNFINISHED),
                func=_RUN,
            )
        ]


class AnnouncedStep(Step):
    class Meta:
        proxy = True
        default_permissions = ()
        triggers = [
            pgtrigger.Trigger(
                name="announced",
                when=pgtrigger.After,
                operation=pgtrigger.Insert,
                condition=pgtrigger.Q(
                    new__move__in=[Move.RAISED.value, Move.ACCEPTED.value],
                    new__state__in=["reminder", "task"],
                ),
                func=_ITEM,
            )
        ]

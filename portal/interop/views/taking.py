"""Taking rows in. Those that cannot be used wait in the admin, as JSON that a person can mend."""

import json
from datetime import datetime
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from portal.chart.entries import Unreadable
from portal.chart.tables.patients import Stranger
from portal.chart.tables.rows import line_of
from portal.interop import parking
from portal.interop.views.charting import Charting, Faults
from portal.interop.views.models import View
from portal.interop.views.parts import Holds
from portal.interop.views.rostering import Rostering
from portal.interop.views.spool import Record


def taker_for(view: View) -> Charting | Rostering:
    return Charting(view) if view.holds == Holds.CHARTS else Rostering(view)


def park(view: View, records: list[Record], faults: Faults) -> None:
    """A row that has gone through takes its earlier, faulty self off the list."""
    parking.settle(view, [str(each.key) for each in records if each.key not in faults])
    for record in records:
        if fault := faults.get(record.key):
            cells = dict(zip(view.selected, record.line.cells, strict=True))
            body = {"cells": cells, "row": str(record.key), "read": record.read_at.isoformat()}
            parking.park(
                view,
                json.dumps(body, ensure_ascii=False, indent=2),
                fault,
                key=str(record.key),
                label=f"{view.relation} {record.key.hex[:8]}",
                is_early=isinstance(fault, Stranger),
            )


def replay(view: View, body: str) -> None:
    taker = taker_for(view)
    faults = taker.take([_record_in(body, view.selected)])
    taker.finish()
    for fault in faults.values():
        raise fault


def _record_in(body: str, headers: list[str]) -> Record:
    try:
        said = json.loads(body, parse_float=str, parse_int=str)
        cells = [said["cells"][header] or "" for header in headers]
        read_at = min(datetime.fromisoformat(said["read"]), timezone.now())
        return Record(UUID(said["row"]), None, line_of(1, cells), read_at)
    except KeyError as lacking:
        raise Unreadable(_("The row lacks “%s”.") % lacking.args[0]) from None
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise Unreadable(_("Change only the text between the quotation marks.")) from None

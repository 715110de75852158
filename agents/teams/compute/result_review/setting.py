"""Who the patient is, in the one line that the reader of a result needs."""

from agents.teams.compute.diagnoses import no_diagnosis
from agents.teams.compute.naming import name_of
from agents.teams.definition import Output
from agents.teams.prose import Pen
from agents.teams.reading.chart import Chart, writes
from agents.teams.reading.problems import diagnoses_here

_NAMED = 5


@writes
def leading_diagnoses(chart: Chart, pen: Pen) -> Output:
    every = diagnoses_here(chart)
    if shown := every[:_NAMED]:
        names = pen.clauses(name_of(pen, diagnosis) for diagnosis in shown)
        more = len(every[_NAMED:])
        rest = pen.aside(pen(f"另有{more}项", f"and {more} more")) * bool(more)
        yield pen.line(pen.labelled(pen("诊断", "Diagnoses"), names + rest), *shown)
    else:
        yield no_diagnosis(pen)

"""The course of a stay, problem by problem (住院经过)."""

from agents.teams.definition import Assistant, Field, Read
from agents.teams.skills import skill_beside
from knowledge.facts import Text

hospital_course = Assistant(
    slug="hospital-course",
    title=Text("住院经过", "Hospital course"),
    purpose=Text(
        "把整个住院过程按问题归纳成约一页。",
        "Tells the whole stay, problem by problem, on about one page.",
    ),
    instructions=skill_beside(__file__),
    occasions=("stay",),
    encounter_kinds=("inpatient",),
    scope=(
        Read("patient"),
        Read("encounters"),
        Read("conditions"),
        Read("medicines"),
        Read("observations"),
        Read("reports"),
        Read("critical_limits"),
        Read("procedures"),
        Read("notes"),
    ),
    compute=("undiagnosed_support", "result_risks"),
    fields=(
        Field(
            name="stay",
            title=Text("一般情况", "Patient and stay"),
            compute=("age_and_sex", "stay_dates", "places_of_care"),
        ),
        Field(
            name="course",
            title=Text("诊疗经过", "Hospital course"),
            compute=("course_by_problem",),
            listed=True,
            task=Text(
                "逐个问题写：如何发现、如何处理、结果如何。",
                "For each problem, say how it was found, what was done and how it ended.",
            ),
            max_sentences=7,
        ),
        Field(
            name="pending",
            title=Text("待回报结果与随访事项", "Pending results and follow-up"),
            compute=("unfinished_work",),
            listed=True,
        ),
    ),
)

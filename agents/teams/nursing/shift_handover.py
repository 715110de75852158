"""The nurse's handover of one patient, as SBAR on one screen (护理交班)."""

from agents.teams.definition import Assistant, Field, Read
from agents.teams.skills import skill_beside
from knowledge.facts import Text

shift_handover = Assistant(
    slug="shift-handover",
    title=Text("护理交班", "Shift handover"),
    purpose=Text(
        "按SBAR整理生命体征、管路、下一班用药和待办事项。",
        "SBAR on one screen: vital signs, lines, medicines due in the next shift and open tasks.",
    ),
    instructions=skill_beside(__file__),
    occasions=("stay",),
    files_as="nursing",
    encounter_kinds=("inpatient", "emergency"),
    scope=(
        Read("patient"),
        Read("encounters"),
        Read("conditions"),
        Read("allergies", "history"),
        Read("medicines"),
        Read("observations"),
        Read("reports"),
        Read("critical_limits"),
        Read("procedures"),
        Read("notes"),
        Read("documents"),
        Read("tasks", critical=False),
    ),
    compute=("nursing_risks", "allergy_risks", "result_risks"),
    fields=(
        Field(
            name="situation",
            title=Text("S 现状", "Situation"),
            compute=("age_and_sex", "day_of_stay", "chief_diagnoses"),
            task=Text(
                "用两句话说明患者是谁、本班最要紧的变化。",
                "Say who the patient is, and the change that mattered most in this shift.",
            ),
            max_sentences=2,
        ),
        Field(
            name="background",
            title=Text("B 背景", "Background"),
            compute=("reason_for_coming", "latest_events", "allergy_history"),
        ),
        Field(
            name="signs",
            title=Text("A 评估：生命体征与结果", "Assessment: signs and results"),
            compute=("vitals_over_the_shift", "results_of_the_day"),
            listed=True,
        ),
        Field(
            name="lines",
            title=Text("A 评估：管路", "Assessment: lines and tubes"),
            compute=("lines_and_tubes",),
            listed=True,
        ),
        Field(
            name="records",
            title=Text("A 评估：护理记录", "Assessment: nursing records"),
            compute=("nursing_records",),
            listed=True,
        ),
        Field(
            name="medicines",
            title=Text("R 建议：下一班用药", "Recommendation: medicines"),
            compute=("medicines_due",),
            listed=True,
        ),
        Field(
            name="tasks",
            title=Text("R 建议：待办与观察重点", "Recommendation: to do and to watch"),
            compute=("work_left_open",),
            listed=True,
            task=Text(
                "写出下一班最需要观察和完成的事，最要紧的在前。",
                "Say what the next shift must watch and get done, the most pressing first.",
            ),
            judgement=True,
            max_sentences=3,
        ),
    ),
)

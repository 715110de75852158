"""The note of an outpatient visit (门诊病历)."""

from agents.teams.definition import DICTATION, Assistant, Field, Read
from agents.teams.drafting.sections import ALERTS, ALLERGIES
from agents.teams.skills import skill_beside
from knowledge.facts import Text

RECENT_DAYS = 400  # So that a yearly visit has the one before it to compare with.

outpatient_note = Assistant(
    slug="outpatient-note",
    title=Text("门诊病历", "Outpatient note"),
    purpose=Text(
        "根据本次就诊的口述、记录、结果和处方起草门诊病历。",
        "Drafts the note of this visit from its dictation, jottings, results and orders.",
    ),
    instructions=skill_beside(__file__),
    occasions=("visit",),
    files_as="outpatient",
    encounter_kinds=("outpatient", "emergency"),
    scope=(
        Read("patient"),
        Read("encounters", "history"),
        Read("conditions", "history"),
        Read("allergies", "history"),
        Read("medicines", "history", categories=("home", "discharge", "order")),
        Read("medicines", categories=("given", "dispensed")),
        Read("observations"),
        Read("observations", "history", days=RECENT_DAYS, categories=("laboratory",)),
        Read("reports"),
        Read("critical_limits"),
        Read("procedures"),
        Read("notes", "history", days=RECENT_DAYS),
        Read("documents", "history", days=RECENT_DAYS),
        Read(DICTATION),
    ),
    compute=(*ALERTS, "result_risks", "regimen_risks", "unsigned_notes"),
    fields=(
        Field(
            name="visit",
            title=Text("就诊信息", "Patient and visit"),
            compute=("age_and_sex", "visit_details"),
        ),
        Field(
            name="complaint",
            title=Text("主诉", "Chief complaint"),
            compute=("complaint_as_dictated",),
            slot=True,
        ),
        Field(
            name="present_illness",
            title=Text("现病史", "History of present illness"),
            compute=("visit_history_with_dictation",),
            slot=True,
            task=Text(
                "把记录整理成连贯的现病史。", "Turn what was recorded into a connected history."
            ),
            max_sentences=4,
        ),
        Field(
            name="past_history",
            title=Text("既往史", "Past history"),
            compute=("past_history_with_dictation", "earlier_problems", "usual_medicines"),
        ),
        ALLERGIES,
        Field(
            name="examination",
            title=Text("体格检查", "Examination"),
            compute=("examination_with_dictation",),
            slot=True,
        ),
        Field(
            name="results",
            title=Text("辅助检查", "Results"),
            compute=(
                "dictated_results",
                "encounter_results",
                "encounter_reports",
                "culture_growth",
                "susceptibilities",
                "results_in_words",
            ),
            listed=True,
        ),
        Field(
            name="diagnoses",
            title=Text("诊断", "Diagnoses"),
            compute=("diagnoses_with_dictation",),
            slot=True,
            listed=True,
        ),
        Field(
            name="assessment",
            title=Text("病情评估", "Assessment"),
            compute=("assessment_with_dictation",),
            task=Text(
                "说明本次所见对各个问题意味着什么。",
                "Say what this visit's findings mean for each problem.",
            ),
            judgement=True,
            max_sentences=3,
        ),
        Field(
            name="plan",
            title=Text("治疗意见", "Plan"),
            compute=("visit_prescriptions", "plan_with_dictation"),
            slot=True,
            listed=True,
        ),
    ),
)

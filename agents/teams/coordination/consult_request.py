"""The request for another specialty's opinion (会诊申请)."""

from agents.teams.definition import Assistant, Field, Read
from agents.teams.skills import skill_beside
from knowledge.facts import Text

RECENT_DAYS = 365  # An older test would be repeated anyway.

consult_request = Assistant(
    slug="consult-request",
    title=Text("会诊申请", "Consultation request"),
    purpose=Text(
        "写明科室和问题，整理该科所需的资料，并指出还缺什么。",
        "Name the specialty and the question: it gathers what they need, and says what is missing.",
    ),
    instructions=skill_beside(__file__),
    occasions=("stay",),
    files_as="consultation_request",
    scope=(
        Read("patient"),
        Read("dictation"),
        Read("encounters", "history"),
        Read("conditions", "history"),
        Read("allergies", "history"),
        Read("medicines", "history"),
        Read("observations", "history", days=RECENT_DAYS),
        Read("reports", "history", days=RECENT_DAYS),
        Read("critical_limits"),
        Read("procedures", "history", days=RECENT_DAYS),
        Read("notes"),
    ),
    compute=("consultation_prerequisites", "allergy_risks", "result_risks"),
    fields=(
        Field(
            name="question",
            title=Text("会诊目的", "Reason for consultation"),
            compute=("question_asked",),
            task=Text(
                "用一两句话写出请对方回答的具体问题，以及为何现在要问。",
                "State the specific question for the consultant, and why it arises now.",
            ),
            judgement=True,
            max_sentences=2,
            slot=True,
        ),
        Field(
            name="patient",
            title=Text("简要病情", "Brief history"),
            compute=("age_and_sex", "this_encounter", "reason_for_coming"),
        ),
        Field(
            name="diagnoses",
            title=Text("目前诊断", "Diagnoses"),
            compute=("encounter_diagnoses",),
            listed=True,
        ),
        Field(name="state", title=Text("目前情况", "Interval history"), compute=("present_state",)),
        Field(
            name="results",
            title=Text("检查结果", "Results"),
            compute=("facts_for_specialty",),
            listed=True,
        ),
        Field(
            name="missing",
            title=Text("尚缺的资料", "Still missing"),
            compute=("missing_for_specialty",),
            listed=True,
        ),
        Field(
            name="medicines",
            title=Text("目前用药", "Current medicines"),
            compute=("medicines_for_specialty", "medicines_before_admission"),
            listed=True,
        ),
        Field(name="allergies", title=Text("过敏史", "Allergies"), compute=("allergy_history",)),
    ),
)

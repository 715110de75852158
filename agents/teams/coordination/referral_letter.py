"""The letter that hands a patient to another clinic or hospital (转诊信)."""

from agents.teams.definition import Assistant, Field, Read
from agents.teams.skills import skill_beside
from knowledge.facts import Text

RECENT_DAYS = 365  # An older test would be repeated anyway.

referral_letter = Assistant(
    slug="referral-letter",
    title=Text("转诊信", "Referral letter"),
    purpose=Text(
        "写明转往何处和原因，起草带诊断、用药和结果的转诊信。",
        "Say where to and why: it drafts the letter, with diagnoses, medicines and results.",
    ),
    instructions=skill_beside(__file__),
    occasions=("when_due",),
    files_as="referral",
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
        Read("notes", "history", days=RECENT_DAYS),
    ),
    compute=(
        "consultation_prerequisites",
        "allergy_risks",
        "result_risks",
        "regimen_risks",
        "pending_risks",
        "last_visit_notes",
    ),
    fields=(
        Field(
            name="purpose",
            title=Text("转诊目的", "Reason for referral"),
            compute=("question_asked",),
            slot=True,
        ),
        Field(
            name="letter",
            title=Text("病情摘要", "Brief history"),
            compute=("age_and_sex", "this_encounter", "reason_for_coming", "present_state"),
            task=Text(
                "向不了解患者的同行说明：是谁、出了什么问题、已做了什么、希望对方做什么。",
                "Tell a colleague who this is, what is wrong, what was tried and what is asked.",
            ),
            max_sentences=5,
        ),
        Field(
            name="diagnoses",
            title=Text("诊断", "Diagnoses"),
            compute=("known_problems",),
            listed=True,
        ),
        Field(
            name="results",
            title=Text("检查结果", "Results"),
            compute=("facts_for_specialty", "missing_for_specialty"),
            listed=True,
        ),
        Field(
            name="medicines",
            title=Text("目前用药", "Current medicines"),
            compute=("medicines_for_specialty", "medicines_before_admission"),
            listed=True,
        ),
        Field(name="allergies", title=Text("过敏史", "Allergies"), compute=("allergy_history",)),
        Field(
            name="pending",
            title=Text("待回报结果与随访事项", "Pending results and follow-up"),
            compute=("unfinished_work",),
            listed=True,
        ),
    ),
)

"""The first stage: the complaint, its red flags, and what is missing (问诊)."""

from agents.teams.definition import DICTATION, Assistant, Field, Read
from agents.teams.reading.prescribing import SCOPE
from agents.teams.skills import skill_beside
from knowledge.facts import Text

URGENT = Text("危险信号", "Red flags")
COMPLAINT = Text("症状", "Symptoms")
NOT_TO_MISS = Text("不可漏诊", "Must not be missed")

intake = Assistant(
    slug="intake",
    title=Text("问诊", "Intake"),
    purpose=Text(
        "整理主诉，立即提示危险信号，并询问缺少的信息。",
        "Structures a complaint, shows its red flags at once, and asks for what is missing.",
    ),
    instructions=skill_beside(__file__),
    method="intake",
    needs_patient=False,
    may_have_patient=True,
    is_document=False,
    tier="small",
    scope=(Read(DICTATION), *SCOPE, Read("critical_limits")),
    compute=("still_unknown", "result_risks"),
    fields=(
        Field(name="urgent", title=URGENT, compute=("red_flags_raised",), listed=True),
        Field(name="symptoms", title=COMPLAINT, compute=("symptoms_told",), listed=True),
        Field(
            name="story",
            title=Text("病情经过", "As it was told"),
            compute=("story_told",),
            listed=True,
            task=Text(
                "列出最该追问有无的症状。上面已提到的不列。",
                "Name the symptoms most worth asking about, and none that is mentioned above.",
            ),
            judgement=True,
            max_sentences=3,
        ),
        Field(
            name="chart",
            title=Text("病历资料", "From the chart"),
            compute=(
                *("age_and_sex", "known_problems", "current_medicines", "allergy_history"),
                *("latest_vitals", "encounter_results", "results_in_words", "encounter_reports"),
            ),
            listed=True,
        ),
        Field(name="not_to_miss", title=NOT_TO_MISS, compute=("causes_not_to_miss",), listed=True),
    ),
)

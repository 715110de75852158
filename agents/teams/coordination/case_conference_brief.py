"""The papers for a multidisciplinary case conference (多学科讨论摘要)."""

from agents.teams.definition import Assistant, Field, Read
from agents.teams.skills import skill_beside
from knowledge.facts import Text

case_conference_brief = Assistant(
    slug="case-conference-brief",
    title=Text("多学科讨论摘要", "Case conference brief"),
    purpose=Text(
        "整理时间线和各科的最新意见，指出分歧和待决定的事项。",
        "Sets out the timeline and each specialty's last opinion, and where they disagree.",
    ),
    instructions=skill_beside(__file__),
    occasions=("when_due",),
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
    ),
    compute=("disagreement_risks", "allergy_risks", "result_risks"),
    fields=(
        Field(
            name="patient",
            title=Text("简要病情", "Brief history"),
            compute=(
                "age_and_sex",
                "this_encounter",
                "reason_for_coming",
                "chief_diagnoses",
                "allergy_history",
            ),
        ),
        Field(
            name="timeline",
            title=Text("时间线", "Timeline"),
            compute=("conference_timeline",),
            listed=True,
        ),
        Field(
            name="opinions",
            title=Text("各科意见", "Each specialty's last opinion"),
            compute=("specialty_opinions",),
            listed=True,
        ),
        Field(
            name="conflicts",
            title=Text("共识与分歧", "Agreements and conflicts"),
            compute=("disagreements",),
            listed=True,
            task=Text(
                "写出各科一致之处和不一致之处，注明是哪一科、哪一天的意见。",
                "Say where the specialties agree and where they differ, with who said it and when.",
            ),
            judgement=True,
            max_sentences=4,
        ),
        Field(
            name="decisions",
            title=Text("待决定事项", "Decisions needed"),
            compute=("unfinished_work",),
            listed=True,
            task=Text(
                "把会上须作的决定写成问题，最紧迫的在前。",
                "Put the meeting's decisions as questions, the most pressing first.",
            ),
            judgement=True,
            max_sentences=3,
        ),
    ),
)

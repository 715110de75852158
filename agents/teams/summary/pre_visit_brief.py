"""The brief that a doctor reads in the minute before a visit (诊前简报)."""

from agents.teams.definition import Assistant, Field, Read
from agents.teams.skills import skill_beside
from knowledge.facts import Text

RECENT_DAYS = 730  # Two years, so that a yearly test has the one before it for comparison.

pre_visit_brief = Assistant(
    slug="pre-visit-brief",
    title=Text("诊前简报", "Pre-visit brief"),
    purpose=Text(
        "接诊前一分钟了解患者：现患疾病、用药、异常结果和未完成事项。",
        "A minute's read before the visit: problems, medicines, abnormal results and open tasks.",
    ),
    instructions=skill_beside(__file__),
    occasions=("visit",),
    scope=(
        Read("patient"),
        Read("encounters", "history"),
        Read("conditions", "history"),
        Read("allergies", "history"),
        Read("medicines", "history", categories=("home", "discharge", "order")),
        Read("observations", "history", days=RECENT_DAYS),
        Read("reports", "history", days=RECENT_DAYS),
        Read("critical_limits"),
        Read("procedures", "history", days=RECENT_DAYS),
        Read("notes", "history", days=RECENT_DAYS),
        Read("documents", "history", days=RECENT_DAYS),
    ),
    compute=("allergy_risks", "result_risks", "trend_risks", "regimen_risks", "last_visit_notes"),
    fields=(
        Field(
            name="why_here",
            title=Text("就诊原因", "Why the patient is here"),
            compute=("age_and_sex", "this_encounter", "reason_for_coming", "last_encounter"),
            task=Text(
                "说明患者是谁、为何就诊，以及最相关的背景。",
                "Say who the patient is, why they are here, and the background that bears on it.",
            ),
            max_sentences=2,
        ),
        Field(
            name="problems",
            title=Text("现患疾病", "Active problems"),
            compute=("known_problems",),
            listed=True,
        ),
        Field(
            name="medicines",
            title=Text("目前用药", "Current medicines"),
            compute=("current_medicines",),
            listed=True,
        ),
        Field(name="allergies", title=Text("过敏史", "Allergies"), compute=("allergy_history",)),
        Field(
            name="results",
            title=Text("近期结果", "Recent results"),
            compute=("latest_abnormal_results", "latest_vitals", "recent_reports"),
            listed=True,
        ),
        Field(
            name="open_tasks",
            title=Text("未完成事项", "Open tasks"),
            compute=("unfinished_work", "last_plan"),
            listed=True,
        ),
        Field(
            name="questions",
            title=Text("建议询问", "What to ask"),
            compute=("questions_to_ask",),
            listed=True,
            task=Text(
                "提出最可能改变本次决策的问题。",
                "Suggest the questions most likely to change today's decisions.",
            ),
            judgement=True,
            max_sentences=3,
        ),
    ),
)

"""Stays in one month, and how their notes stand."""

from agents.teams.reading.records import duties_here
from tests.agents.teams.charts import chart_of

CATEGORIES = {
    "入院记录": "admission",
    "首次病程记录": "first_progress",
    "日常病程记录": "progress",
    "查房记录": "round",
    "术前小结": "preoperative",
    "手术记录": "operative",
    "术后首次病程记录": "postoperative",
    "抢救记录": "rescue",
    "转出记录": "transfer",
    "转入记录": "transfer",
    "转科记录": "transfer",
    "阶段小结": "stage_summary",
    "出院记录": "discharge",
    "死亡记录": "death",
    "24小时内入出院记录": "discharge",
    "护理记录": "nursing",
    "病危通知书": "other",
}


def day(text):
    return f"2026-03-{text}"


def note(title, at, text="病历正文。", **more):
    category = CATEGORIES.get(title) or (
        "consultation_request" if "申请" in title else "consultation"
    )
    return {"note": title, "category": category, "text": text, **more} | (
        {"at": day(at)} if at else {}
    )


def order(name, at, **more):
    return {"procedure": name, "at": day(at), "status": "pending", **more}


def surgery(at, **more):
    return {"procedure": "阑尾切除术", "category": "surgery", "at": day(at), **more}


def stay(*facts, start="01 10:00", end=None, now="02 09:00", **more):
    ending = {"until": day(end)} if end else {"status": "active"}
    encounter = {"encounter": "内科住院", "at": day(start), **ending, **more}
    return chart_of(encounter, *facts, as_of=now if len(now) > 8 else day(now))


def standing(chart, category):
    return [duty.state.value for duty in duties_here(chart) if duty.category == category]


def last_due(chart, category):
    due = [duty.due.last for duty in duties_here(chart) if duty.category == category][-1]
    return f"{due:%d %H:%M}"


FIRST = note("首次病程记录", "01 12:00")

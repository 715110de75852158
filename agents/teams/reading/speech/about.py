"""What a dictated clause is about: finer than a note's topics, as the documents' sections are."""

import re
from enum import StrEnum, auto

from agents.teams.wording import squeezed
from knowledge.text.sections import Topic


class About(StrEnum):
    COMPLAINT = auto()
    HISTORY = auto()  # Also whatever sounds like nothing else.
    PAST = auto()
    MEDICINES = auto()
    ALLERGIES = auto()
    PERSONAL = auto()
    MARITAL = auto()
    FAMILY = auto()
    EXAMINATION = auto()
    SPECIALTY = auto()  # The specialty's own examination.
    RESULTS = auto()
    DIAGNOSIS = auto()
    FIRST_DIAGNOSIS = auto()  # On admission, or before an operation.
    BASIS = auto()
    DIFFERENTIAL = auto()
    ASSESSMENT = auto()
    PLAN = auto()
    WATCH = auto()  # What to look out for.
    PURPOSE = auto()  # Of a consultation or a transfer.
    PEOPLE = auto()  # Who led the round, operated or took part.
    INDICATION = auto()
    VISIT = auto()  # The surgeon's, before the operation.
    PLANNED_OPERATION = auto()
    OPERATION = auto()
    ANAESTHESIA = auto()
    TIMES = auto()
    STEPS = auto()
    FINDINGS = auto()
    TALLY = auto()  # Blood loss, implants, specimens, counts and complications.
    RESCUE = auto()
    ADMISSION_STATE = auto()
    COURSE = auto()
    TAKE_HOME = auto()
    CAUSE_OF_DEATH = auto()
    OTHER = auto()


# The first of each topic's is what a heading of that topic is about, unless `_FINER` knows better.
_BY_TOPIC = {
    Topic.COMPLAINT: (About.COMPLAINT,),
    Topic.PRESENT_ILLNESS: (About.HISTORY,),
    Topic.PAST_HISTORY: (About.PAST,),
    Topic.HOME_MEDICINES: (About.MEDICINES,),
    Topic.ALLERGIES: (About.ALLERGIES,),
    Topic.BACKGROUND: (About.PERSONAL, About.MARITAL, About.FAMILY),
    Topic.EXAMINATION: (About.EXAMINATION, About.SPECIALTY),
    Topic.RESULTS: (About.RESULTS,),
    Topic.ADMISSION_STATE: (About.ADMISSION_STATE,),
    Topic.ADMISSION_DIAGNOSIS: (About.FIRST_DIAGNOSIS,),
    Topic.DIAGNOSIS: (About.DIAGNOSIS,),
    Topic.REASONING: (About.BASIS, About.DIFFERENTIAL, About.INDICATION, About.PURPOSE),
    Topic.ASSESSMENT: (About.ASSESSMENT,),
    Topic.PLAN: (About.PLAN, About.WATCH, About.PLANNED_OPERATION),
    Topic.OPERATION: (About.OPERATION,),
    Topic.OPERATIVE_FINDINGS: (About.STEPS, About.FINDINGS, About.TALLY),
    Topic.COURSE: (About.COURSE, About.RESCUE),
    Topic.DISCHARGE_MEDICINES: (About.TAKE_HOME,),
    Topic.CAUSE_OF_DEATH: (About.CAUSE_OF_DEATH,),
    Topic.OTHER: (About.OTHER, About.PEOPLE, About.VISIT, About.ANAESTHESIA, About.TIMES),
}
TOPICS = {about: topic for topic, abouts in _BY_TOPIC.items() for about in abouts}
_USUAL = {topic: abouts[0] for topic, abouts in _BY_TOPIC.items()} | {
    Topic.OPERATIVE_DIAGNOSIS: About.DIAGNOSIS,
    Topic.DISCHARGE_DIAGNOSIS: About.DIAGNOSIS,
    Topic.OPINION: About.PLAN,
    Topic.ADVICE: About.PLAN,
}
_FINER = [
    (re.compile(words), about)
    for words, about in {
        r"^(?:系统回顾|reviewofsystems|ros)$": About.HISTORY,
        r"^一般情况$": About.OTHER,
        r"家族|^family|^fh$": About.FAMILY,
        r"婚|月经|生育|marital|obstetric|menstrual": About.MARITAL,
        r"专科|special": About.SPECIALTY,
        r"^鉴别|differential|^ddx": About.DIFFERENTIAL,
        r"术前诊断|pre-?op\w*diagnos": About.FIRST_DIAGNOSIS,
        r"指征|indication": About.INDICATION,
        r"(?:会诊|转科)(?:目的|理由)|reasonfor(?:consult|transfer)": About.PURPOSE,
        r"注意事项|观察|precautions|watch": About.WATCH,
        r"查看患者|surgeon'?svisit": About.VISIT,
        r"术者|助手|主刀|人员|(?:查房|会诊|上级|麻醉)医师": About.PEOPLE,
        r"surgeon|assistant|tookpart|seniordoctor|^consultant": About.PEOPLE,
        r"麻醉|ana?esthesia": About.ANAESTHESIA,
        r"抢救|andmeasures": About.RESCUE,
        r"手术(?:日期|时间)|(?:date|time)ofoperation": About.TIMES,
        r"拟[施行]手术|planned(?:operation|procedure)": About.PLANNED_OPERATION,
        r"术中所见|findings": About.FINDINGS,
        r"术中情况|eventsduring": About.TALLY,
    }.items()
]


def under(topic: Topic, heading: str) -> About:
    """What stands under a heading is about."""
    name = squeezed(heading)
    finer = (about for words, about in _FINER if words.search(name))
    return next(finer, _USUAL.get(topic, About.HISTORY))

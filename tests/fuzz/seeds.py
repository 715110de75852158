"""Real inputs to start from: what the product ships, and what other tests read."""

import io
import json
import re
from uuid import UUID

import trimesh

from governance.gateway.speech.audio import Sound
from portal.backup import archive, contents
from portal.chart.codes import sheets as codes
from tests.fuzz.running import ROOT
from tests.knowledge.formats.pdf import making as pdf
from tests.knowledge.formats.test_reading import DOSING
from tests.portal.chart import resources as fhir
from tests.portal.interop.hl7 import samples as hl7

ORDERS = [
    "华法林 3mg po qd",
    "0.9%氯化钠注射液 100ml + 头孢曲松 2g ivgtt q12h 30滴/分 ×7天",
    "阿司匹林肠溶片 100mg*30片 每次1片 每日1次 口服 共2盒",
    "Amoxicillin/clavulanate 875/125 mg, 1 tablet twice daily for 10 days",
    "去甲肾上腺素 0.1 μg/kg/min 泵入",
    "Methotrexate 2.5 mg 3 tabs once weekly; 1/2 tab q4-6h prn",
    "黄芪30g 附子10g(先煎) 甘草6g 7剂 水煎服 日一剂 分2次",
    "门冬胰岛素 8-6-6 U 三餐前 皮下注射",
    "Vancomycin 15 mg/kg in 250 mL over 90 min every 8 hours",
]
TABLES = [
    "住院号,姓名,性别,出生日期,年龄,入院时间,出院时间\n"
    "1,王建国,男,1958-04-02,67岁,2026/3/1 10:00,46090.5",
    "住院号,姓名,项目,结果,单位,参考范围,采样时间\n"
    "1,王建国,血钾,3.1,mmol/L,3.5-5.3,2026年3月2日 7:00",
    "住院号,姓名,药品名称,剂量,单位,频次,用法,开始时间,停止时间\n"
    "1,王建国,华法林,3,mg,qd,po,20260302,20260305",
    "MRN;Name;Test;Result;Unit;Date;Time\n1;Ann Lee;Potassium;<3,1;mmol/L;13/03/2026;7:05 PM",
    "住院号,姓名,测量时间,体温,脉搏,血压\n1,王建国,2026-03-02 07:00,37.2,88,128/76",
    "住院号,姓名,诊断名称,诊断编码,诊断日期\n1,王建国,心力衰竭,I50.9,2026.3.1",
    "病案号,姓名,就诊号,住院次数,入院时间,出院时间,主要诊断,主要诊断编码,其他诊断1,手术名称1,手术日期1\n"
    "1,王建国,ZY000001,1,2026-03-01,2026-03-09,心力衰竭,I50.9,房颤?,起搏器植入术,2026-03-03\n"
    "2,李华,ZY000002,2,2026-03-01,,肺炎,J18.9,,,",
    "病案号,姓名,性别,出生日期,身份证号\n1,王建国,1,19580402,110101195804020011\n2,李华,女,1960/1/2,",
    "姓名：王建国 住院号：100001\n日期,项目,8:00,14:00,作废标志\n2026-03-02,血糖,7.8↑,<2.2,0",
    "住院号,姓名,文书名称,记录时间,内容\n1,王建国,入院记录,2026-03-01,青霉素过敏。BP 128/76",
]
TIMES = ["2026-03-01T10:00:00.5+08:00", "2026年3月1日 下午3点20分", "13/03/26 7:05 PM", "46090.5"]
TIMES += ["1 Mar 2026 10:00", "20260301100000+0800", "二〇二六年三月一日", "2026-03", "3月1日8时"]


def lines(*patterns):
    texts = (path.read_text() for each in patterns for path in sorted(ROOT.glob(each)))
    found = (line.strip() for text in texts for line in text.splitlines())
    return [line for line in found if len(line) > 12 and not line.startswith("#")]


def files(pattern):
    return [path.read_bytes() for path in sorted(ROOT.glob(pattern))]


def prose():
    found = lines("portal/demo/patients/*.yaml", "tests/agents/checking/pairs/*.*")
    return [line for line in found if re.search(r"[。.]\W?$", line)]


def notes():
    found = lines("portal/demo/patients/*.yaml")
    runs = ("\n".join(found[at : at + 4]) for at in range(0, len(found), 4))
    return [run for run in runs if "。" in run]


def bundles():
    timing = {"repeat": {"frequency": 2, "period": 1, "periodUnit": "d"}}
    dosage = [{"timing": timing, "doseAndRate": [{"doseQuantity": {"value": 1, "unit": "g"}}]}]
    ranges = [{"low": {"value": 3.5}, "high": {"value": 5.3}, "text": "3.5-5.3"}]
    makers = (fhir.condition, fhir.allergy, fhir.medicine, fhir.report, fhir.service_request)
    others = [make() for make in (*makers, fhir.procedure, fhir.note)]
    others += [fhir.medicine(dosageInstruction=dosage), fhir.observation(referenceRange=ranges)]
    about = {"subject": fhir.encounter()["subject"], "status": "completed"}
    pressure = [{"code": {"text": "收缩压"}, "valueQuantity": {"value": 128, "unit": "mmHg"}}]
    given = {"medicationReference": {"reference": "#m"}, "dosage": {"dose": {"value": 3}}}
    given["contained"] = [{"resourceType": "Medication", "id": "m", "code": {"text": "华法林"}}]
    answers = {
        "questionnaire": "Morse",
        "item": [{"text": "总分", "answer": [{"valueInteger": 3}]}],
    }
    others += [
        fhir.observation(component=pressure, meta={"versionId": "2", "lastUpdated": TIMES[0]}),
        {"resourceType": "MedicationAdministration", **about, **given},
        {"resourceType": "QuestionnaireResponse", **about, **answers},
        fhir.encounter("ward", partOf={"reference": f"Encounter/{fhir.encounter()['id']}"}),
    ]
    return [json.dumps(fhir.bundle(fhir.patient(), fhir.encounter(), each)) for each in others]


def messages():
    admitted = hl7.adt(
        "A01", "AL1|1|DA|^青霉素|SV|皮疹|20200101", "DG1|1||I50.9^心力衰竭^I10||20260301"
    )
    order = ["ORC|NW|M1|||||1^BID^D7^202603010800", "RXE||^华法林|3|5|mg", "TQ1|1||Q8H", "RXR|PO"]
    paper = ["TXA|1|DS||202603010800||||||||D1|||||AU", hl7.obx("好转\\.br\\\\X41\\", kind="TX")]
    return [
        admitted,
        hl7.adt("A03"),
        hl7.adt("A40", "MRG|1002"),
        hl7.oru(hl7.obx(), "NTE|1||溶血"),
        hl7.oru(hl7.obx(">^1^:^128", kind="SN")),
        hl7.message("RDE^O11", hl7.pid(), hl7.pv1(), *order),
        hl7.message("MDM^T02", hl7.pid(), hl7.pv1(), *paper),
    ]


def meshes():
    box = trimesh.creation.box((10, 20, 30))
    return [box.export(file_type=kind) for kind in ("stl", "stl_ascii")]


def document(name):
    return [DOSING[name]()]


def pdfs():
    """Not compressed and all ASCII, so that a change falls on an operator or a number."""
    paper = pdf.Paper(pageCompression=0, invariant=True)
    for page in ("1 Dosing", "2 Monitoring"):
        paper.write(60, 60, page, 16, pdf.BOLD)
        paper.column(60, 90, pdf.wrapped(pdf.prose("warfarin", 3), 400))
        for row, cells in enumerate([("药品", "Dose"), ("华法林", "3 mg"), ("地高辛", "125 ug")]):
            paper.line(60, 200 + 20 * row, 300, 200 + 20 * row)
            paper.write(60, 214 + 20 * row, cells[0]), paper.write(200, 214 + 20 * row, cells[1])
        paper.turn_over()
    return [re.sub(rb"[\x80-\xff]", b"x", paper.saved())]


def recordings():
    samples = b"".join((n * 997 % 20000).to_bytes(2, "little") for n in range(30))
    return [Sound(samples, rate).wav for rate in (8000, 44100)]


def uploads():
    """By the end of the address that takes them, with their names."""
    plans = [("a.yaml", each) for each in files("portal/plans/shipped/*.yaml")]
    documents = [(name, make()) for name, make in DOSING.items()]
    sheets = [(name, content) for name, content in documents if re.search("xls|csv", name)]
    return {
        "notes/new/": [("a.txt", notes()[0]), *(each for each in documents if "doc" in each[0])],
        "namelist/add/": [("a.csv", each) for each in files("static/drug-names/*")] + sheets,
        "source/add/": [("a.csv", each) for each in files("static/drug-rules/*")] + sheets,
        "codetable/add/": [("a.csv", "编码,名称\nI50.9,心力衰竭\nI48.x01,心房颤动"), *sheets],
        "mapping/import/": [
            ("a.csv", f"{','.join(codes.header())}\n检验,,K1,钾,,3,,血钾"),
            *sheets,
        ],
        "": [*plans, *documents, ("a.pdf", pdfs()[0]), ("a.stl", meshes()[0])],
    }


def backups():
    entries = {
        contents.LABEL: contents.Label(format=1, version="1", id=UUID(int=1), at="2026-03-01"),
        contents.KEYS: contents.Keys(secret=["a"], audit=["b"], generated={}, named={}),
        contents.SCHEMA: contents.Schema(migrations=set(), tables={}),
    }
    with archive.writing(file := io.BytesIO()) as writer:
        for name, entry in entries.items():
            writer.add(name, [entry.model_dump_json().encode()])
        writer.add(f"{contents.FILES}library/a", [b"a file"])
    return [file.getvalue()]

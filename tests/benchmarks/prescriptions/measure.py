from random import Random
from statistics import median, quantiles
from time import perf_counter

import httpx
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from governance.accounts.models import Organisation, Role
from governance.approval.actions import approve
from knowledge.aliases import importing
from knowledge.aliases.models import NameList
from knowledge.drugs.starter import sample_policy
from knowledge.formulary import starter
from knowledge.formulary.actions import import_paths
from knowledge.formulary.queries import knowledge_of
from portal.launcher.crew import Crew
from portal.pharmacy import queries
from portal.pharmacy.actions import review_prescription
from portal.pharmacy.models import Prescription
from portal.signin import tokens
from tests.benchmarks.runs.watching import processor_seconds
from tests.benchmarks.usage.measure import timed
from tests.benchmarks.ward.hospital import serve
from tests.people import hire
from tests.portal.pharmacy.shelves import approve_all
from tests.services import SHARED_DATA

DRUGS, WARM_UP, A_DAY, KINDS = 20, 10, 2000, 100
CONTEXT = {"age": 72, "sex": "male", "weight_kg": 68, "egfr": 48, "allergies": ["青霉素"]}
ORDERS = """
    华法林钠片 3mg,胺碘酮片 0.2g,阿司匹林肠溶片 100mg,硫酸氢氯吡格雷片 75mg,阿托伐他汀钙片 20mg,
    辛伐他汀片 20mg,盐酸二甲双胍片 0.5g,格列美脲片 2mg,苯磺酸氨氯地平片 5mg,缬沙坦胶囊 80mg,
    呋塞米片 20mg,螺内酯片 20mg,地高辛片 0.125mg,酒石酸美托洛尔片 25mg,奥美拉唑肠溶胶囊 20mg,
    左氧氟沙星片 0.5g,克拉霉素片 0.5g,氟康唑胶囊 150mg,布洛芬缓释胶囊 0.3g,别嘌醇片 0.1g,
    盐酸舍曲林片 50mg,艾司唑仑片 1mg,左甲状腺素钠片 50ug,醋酸泼尼松片 10mg,氯雷他定片 10mg,
    Lisinopril 10 mg,Gabapentin 300 mg,Tramadol 50 mg,Pantoprazole 40 mg,Rosuvastatin 10 mg,
    Sitagliptin 100 mg,Apixaban 5 mg,Quetiapine 25 mg,Tamsulosin 0.4 mg,Montelukast 10 mg,
    Hydrochlorothiazide 25 mg,Carbamazepine 200 mg,Azithromycin 250 mg,Colchicine 0.5 mg,
    Ondansetron 4 mg
"""
# The newest day's are still in the queue. Each older one is a copy that was passed.
COPY = """
    INSERT INTO pharmacy_prescription ({columns}, id, origin, asked_at, state, awaits_prescriber)
    SELECT {columns}, id, id, at, state, false FROM (
        SELECT {columns}, gen_random_uuid() id, n,
            now() - interval '1 day' * (n + random()) / {rounds} AS at,
            CASE WHEN n < {rounds} THEN 'waiting' ELSE 'passed' END state
        FROM generate_series(0, %s * {rounds} - 1) n, pharmacy_prescription WHERE reference = 'a'
        ORDER BY n DESC) copies;
    INSERT INTO pharmacy_step (prescription_id, version, move, by_id, at, reason, about, together)
    SELECT id, 1, 'pass', asker_id, asked_at, '', '{{}}', 50 - 49 * needs_attention::int
    FROM pharmacy_prescription WHERE state = 'passed' ORDER BY asked_at;
    ANALYZE
"""


def prescription(random, drugs):
    chosen = random.sample(ORDERS.split(","), drugs)
    return [f"{each.strip()} po {random.choice(['qd', 'qd', 'bid'])}" for each in chosen]


def stocked_hospital(options):
    """Its doctor and its reviewer."""
    data = options.data or SHARED_DATA / "drugs"
    if not (data / "ddinter").is_dir():
        raise SystemExit("Give --data, a folder that holds ddinter/ and names-en/.")
    hospital = Organisation.objects.create(slug="hospital", name="Hospital")
    doctor = hire(hospital, "doctor", Role.DOCTOR)
    reviewer = hire(hospital, "reviewer", Role.REVIEWER)
    importing.import_paths([data / "names-en"], by=hospital)  # So that the table's names are known.
    for names in NameList.objects.all():
        approve(names, by=reviewer, confirmed=names.cautions())
    import_paths([data / "ddinter"], by=hospital)
    starter.sync(hospital)
    starter.offer_policy(hospital, sample_policy())
    approve_all(reviewer)
    return doctor, reviewer


def measure(options):
    doctor, _reviewer = stocked_hospital(options)
    sources = knowledge_of(doctor.organisation_id).sources
    figures = {"pairs in the table": sum(len(source.pairs) for source in sources)}
    figures |= through_the_api(doctor, options.reviews)
    return figures | (pages(doctor, options.days) if options.days else {})


def through_the_api(doctor, reviews):
    """One caller, who waits for each reply. No two prescriptions are the same."""
    random, seconds, replies = Random(1), [], []
    headers = {"Authorization": f"Token {tokens.issue(doctor, name='a', by=doctor)}"}
    with Crew("prescriptions") as crew, httpx.Client(headers=headers, timeout=60) as client:
        address = f"{serve(crew)}/api/v1/prescription-reviews/"
        for number in range(WARM_UP + reviews):
            if number == WARM_UP:
                spent = processor_seconds([crew]).total()
            body, start = {"drugs": prescription(random, DRUGS), "context": CONTEXT}, perf_counter()
            reply = client.post(address, json=body)
            seconds.append(perf_counter() - start)
            replies.append(reply.raise_for_status().json())
        spent = processor_seconds([crew]).total() - spent
    unread = any(reply["gap_type"] == "normalization_failed" for reply in replies)
    fewest = min(len(reply["pairs"]) for reply in replies)
    return {
        "median findings": median(len(reply["findings"]) for reply in replies),
        "first ms": round(seconds[0] * 1000),
        "median ms": round(median(seconds[WARM_UP:]) * 1000, 1),
        "p95 ms": round(quantiles(seconds[WARM_UP:], n=20)[-1] * 1000, 1),
        "web CPU ms": round(spent / reviews * 1000, 1),
        "wrong": ["a name"] * unread + ["the pairs"] * (fewest != DRUGS * (DRUGS - 1) // 2),
    }


def pages(doctor, days):
    random = Random(2)
    for _ in range(KINDS):
        last = review_prescription(prescription(random, 3), reference="a", by=doctor)
    own = {"id", "origin", "asked_at", "state", "awaits_prescriber"}
    columns = ", ".join(f.column for f in Prescription._meta.fields if f.name not in own)
    with connection.cursor() as cursor:
        cursor.execute(COPY.format(columns=columns, rounds=A_DAY // KINDS), [days])
    client = Client(headers={"Host": "localhost"})
    client.force_login(pharmacist := hire(doctor.organisation, "pharmacist", Role.PHARMACIST))
    month = Prescription.objects.order_by("-asked_at")[min(days - 1, 31) * A_DAY].asked_at
    figures = {"stored": Prescription.objects.count()}
    for name, path in {
        "queue": "/pharmacy/",
        "group": f"/pharmacy/together/?cause={queries.groups(pharmacist)[0]['cause']}",
        "past": "/prescriptions/",
        "review": last.get_absolute_url(),
        "report": f"/pharmacy/report/?month={month:%Y-%m}",
    }.items():
        with CaptureQueriesContext(connection) as asked:
            assert client.get(path).status_code == 200
        figures[name] = {"queries": len(asked)} | timed(client, path)
    return figures

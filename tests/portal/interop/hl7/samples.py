"""Messages, built by field number."""

from portal.interop.hl7.models import Sender

ISSUER = "urn:oid:1.2.3"


def a_sender(hospital, **more):
    usual = {"slug": "his", "title": "HIS", "issuer": ISSUER, "addresses": "127.0.0.1"}
    return Sender.objects.create(organisation=hospital, number=1, **usual | more)


def segment(name, **fields):
    placed = {int(key[1:]): value for key, value in fields.items()}
    return "|".join([name, *(placed.get(at, "") for at in range(1, max(placed, default=0) + 1))])


def message(kind, *segments, at="0800", control=None, mode="", processing="P"):
    sent = at if len(at) > 6 else f"20260301{at}"
    header = f"MSH|^~\\&|HIS|H1|CS||{sent}||{kind}|{control or sent}|{processing}|2.5|||{mode}"
    return "\r".join([header, *segments]) + "\r"


def pid(number="1001", name="王^建国", **more):
    usual = {"f3": f"{number}^^^HIS^MR", "f5": name, "f7": "19580402", "f8": "M"}
    return segment("PID", **usual | more)


def pv1(visit="V100001", **more):
    usual = {"f2": "I", "f3": "心内一病区^3^12", "f19": visit, "f44": "202603010700"}
    return segment("PV1", **usual | more)


def adt(event, *segments, who=None, at="0800", **visit):
    return message(f"ADT^{event}", who or pid(), pv1(**visit), *segments, at=at)


def obr(number="L1", item="BMP^生化", **more):
    return segment("OBR", **{"f3": number, "f4": item, "f7": "202603010730"} | more)


def obx(value="3.1", status="F", item="2823-3^钾^LN", kind="NM", **more):
    usual = {"f2": kind, "f3": item, "f5": value, "f6": "mmol/L" * (kind == "NM"), "f11": status}
    return segment("OBX", **usual | more)


def oru(*segments, who=None, order=None, at="0900", **header):
    return message("ORU^R01", who or pid(), order or obr(), *segments, at=at, **header)

"""A record system's side of a call. PyJWT signs, and HealthChain's models judge the answer."""

import json
import re
from copy import deepcopy
from functools import cache
from importlib.metadata import distribution
from importlib.util import module_from_spec, spec_from_file_location
from time import time
from uuid import uuid4

import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from jwt.algorithms import ECAlgorithm

from portal.interop.hooks.models import Caller
from tests.portal.interop.launch.doors import MRN, in_force

ISSUER, BASE = "https://his.invalid/", "http://127.0.0.1:1/fhir"
KEY = ec.generate_private_key(ec.SECP384R1())
PUBLIC = json.dumps({"keys": [ECAlgorithm.to_jwk(KEY.public_key(), as_dict=True) | {"kid": "1"}]})
SUBJECT = {"subject": {"reference": "Patient/p7"}}


def approve_caller(reviewer, **fields):
    usual = {"slug": "his", "title": "HIS", "token_issuer": ISSUER, "public_keys": PUBLIC}
    usual |= {"address": BASE, "issuer": MRN, "language": "en"}
    return in_force(Caller(**usual | fields), reviewer)


def token(audience, key=KEY, algorithm="ES384", **changes):
    now = int(time())
    claims = {"iss": ISSUER, "aud": audience, "iat": now, "exp": now + 300, "jti": str(uuid4())}
    claims = {name: value for name, value in (claims | changes).items() if value is not None}
    return jwt.encode(claims, key, algorithm, {"kid": "1"})


def order(id_, text, status="draft", **more):
    drug = {"medicationCodeableConcept": {"text": text}, "status": status, "intent": "order"}
    return {"resourceType": "MedicationRequest", "id": id_} | SUBJECT | drug | more


def bundle(*resources):
    return {"resourceType": "Bundle", "entry": [{"resource": each} for each in resources]}


def patient(number="A001", born="1958-04-02"):
    numbers = [{"system": MRN, "value": number}]
    about = {"identifier": numbers, "gender": "male", "birthDate": born}
    return {"resourceType": "Patient", "id": "p7"} | about


def call(hook, *drafts, user="doctor", context=None, **prefetch):
    about = {"userId": f"Practitioner/{user}", "patientId": "p7"}
    about |= {} if hook == "patient-view" else {"draftOrders": bundle(*drafts)}
    sent = {"hook": hook, "hookInstance": str(uuid4()), "context": about | (context or {})}
    return sent | {"prefetch": {"patient": patient()} | prefetch}


@cache
def their_model(file, name):
    """By its path: the package's own start would import all that it depends on."""
    path = distribution("healthchain").locate_file(f"healthchain/models/responses/{file}.py")
    spec = spec_from_file_location(file, path)
    spec.loader.exec_module(module := module_from_spec(spec))
    (model := getattr(module, name)).model_rebuild(_types_namespace=vars(module))
    return model


def valid_cards(answer):
    assert not re.search(r'": ?(null|""|\[\]|\{\})', json.dumps(answer))  # The standard bans these.
    judged = deepcopy(answer)
    for card in judged["cards"]:  # Their models want two keys that the standard leaves optional.
        for part, key in (("links", "autoLaunchable"), ("suggestions", "isRecommended")):
            for each in card.get(part, ()):
                each[key] = None
        assert len(card["summary"]) < 140
    their_model("cdsresponse", "CDSResponse").model_validate(judged, extra="forbid")
    return answer["cards"]


def topics(cards):
    return [card["source"]["topic"]["code"] for card in cards]


def standing(cards):
    [card] = [each for each, topic in zip(cards, topics(cards), strict=True) if "checked" in topic]
    return card


AMIODARONE = order("d1", "胺碘酮 0.2g po qd")
WARFARIN = order("w", "华法林 3mg po qd", "active")

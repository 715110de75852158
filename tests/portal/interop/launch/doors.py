"""Links that open charts, and a record system that launches by SMART."""

import json
from datetime import timedelta
from urllib.parse import parse_qsl, urlsplit

from django.utils import timezone

from governance.approval.actions import approve, propose
from portal.chart.actions import import_charts
from portal.chart.files import File
from portal.interop.hooks.models import Caller
from portal.interop.launch.models import Launch, SignedLink, SmartLaunch
from portal.interop.launch.recognising import numbered
from tests.portal.signin.outside.provider import CLIENT, Provider

MRN, STAFF = "urn:test:mrn", "urn:test:staff"


def in_force(link, reviewer):
    propose(link, by=reviewer.organisation)
    approve(link, by=reviewer, confirmed=link.cautions())
    link.refresh_from_db()
    return link


def drafts_of_each(hospital, title="HIS"):
    for model in (Caller, SignedLink, SmartLaunch):
        model.objects.create(organisation=hospital, slug="his", number=1, title=title)


def a_launch(person, number):
    soon = timezone.now() + timedelta(hours=1)
    return Launch.objects.create(
        person=person, patient=[numbered(MRN, number)], stay=[], ends_at=soon
    )


def load_from(base, chart):
    """As a sync from that server would."""
    (path := chart.folder / "synced.json").write_text(json.dumps([*chart.resources.values()]))
    team = chart.care_team
    import_charts([File(path, path.name, base)], by=team.organisation, care_team=team)
    return chart


class RecordSystem(Provider):
    """OAuthLib speaks OAuth, PKCE and OpenID Connect. This adds SMART's context, and the reads."""

    def __init__(self):
        super().__init__()
        self.issuer = self.issuer.replace("127.0.0.1", "localhost")  # Another site than ours.
        self.base = f"{self.issuer}/fhir"
        self.launches, self.resources, self.asked, self.configured = {}, {}, [], {}
        self.is_public = True

    def launch(self, user, **context):
        self.launches[handle := str(len(self.launches))] = user, context
        return f"/launch/smart/?iss={self.base}&launch={handle}"

    def hold(self, type_, id_, **fields):
        self.resources[f"/fhir/{type_}/{id_}"] = {"resourceType": type_, "id": id_} | fields

    def answer(self, url, body, headers):
        self.asked.append(path := urlsplit(url).path)
        if path == "/fhir/.well-known/smart-configuration":
            about = super().answer(f"{self.issuer}/.well-known/openid-configuration", "", {})[1]
            return {}, json.dumps(json.loads(about) | self.configured), 200
        if path == "/authorization_endpoint":
            self.query = dict(parse_qsl(urlsplit(url).query))
            assert self.query["aud"] == self.base
            return super().answer(url, self.query["launch"], headers)
        if path.startswith("/fhir/"):
            if headers.get("Authorization", "").removeprefix("Bearer ") not in self.tokens:
                return {}, "", 401
            body, kind = self.resources.get(path), {"Content-Type": "application/fhir+json"}
            return kind, json.dumps(body), 200 if body else 404
        return super().answer(url, body, headers)

    def client_authentication_required(self, request):
        return not self.is_public

    def authenticate_client_id(self, client_id, request):
        return client_id == CLIENT and self.validate_client_id(client_id, request)

    def save_bearer_token(self, token, request):
        super().save_bearer_token(token, request)
        token.update(self.launches[request.user][1])

    def finalize_id_token(self, id_token, token, token_handler, request):
        id_token["fhirUser"] = self.launches[request.user][0]
        return super().finalize_id_token(id_token, token, token_handler, request)

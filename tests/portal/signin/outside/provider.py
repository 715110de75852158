"""An OpenID provider on a loopback port. OAuthLib speaks the protocol; this keeps its records."""

import json
import time
from base64 import b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace

from joserfc import jwt
from joserfc.jwk import ECKey, KeySet
from oauthlib.oauth2 import OAuth2Error
from oauthlib.openid import RequestValidator, Server

CLIENT, SECRET = "countersign", "the-clients-own-secret"


def new_key():
    return ECKey.generate_key("P-256", {"kid": "current"})


def always(*_, **__):
    return True


class Provider(RequestValidator):
    """`people` are UserInfo claims by subject. `spoilt` replaces claims of the ID token."""

    validate_response_type = validate_grant_type = validate_scopes = always
    validate_user_match = is_pkce_required = confirm_redirect_uri = validate_redirect_uri = always

    def __init__(self):
        self.people, self.spoilt, self.codes, self.tokens = {}, {}, {}, {}
        self.key = self.published = new_key()
        self.http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.http.provider, self.protocol = self, Server(self)
        self.issuer = f"http://127.0.0.1:{self.http.server_port}"

    def __enter__(self):
        Thread(target=self.http.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.http.shutdown()
        self.http.server_close()

    def answer(self, url, body, headers):
        """Headers, body and status. The person types their subject into the provider's form."""
        match url.removeprefix(self.issuer).partition("?")[0]:
            case "/.well-known/openid-configuration":
                paths = (
                    "authorization_endpoint",
                    "token_endpoint",
                    "userinfo_endpoint",
                    "jwks_uri",
                )
                about = {path: f"{self.issuer}/{path}" for path in paths}
                signed = {"issuer": self.issuer, "id_token_signing_alg_values_supported": ["ES256"]}
                return {}, json.dumps(about | signed), 200
            case "/jwks_uri":
                return {}, json.dumps(KeySet([self.published]).as_dict(private=False)), 200
            case "/authorization_endpoint":
                scopes, _ = self.protocol.validate_authorization_request(url)
                return self.protocol.create_authorization_response(
                    url, scopes=scopes, credentials={"user": body}
                )
            case "/token_endpoint":
                return self.protocol.create_token_response(url, "POST", body, headers)
        return self.protocol.create_userinfo_response(url, headers=headers)

    def validate_client_id(self, client_id, request):
        request.client = SimpleNamespace(client_id=client_id)
        return client_id == CLIENT

    def authenticate_client(self, request):
        right = f"Basic {b64encode(f'{CLIENT}:{SECRET}'.encode()).decode()}"
        return request.headers.get("Authorization") == right and self.validate_client_id(
            CLIENT, request
        )

    def save_authorization_code(self, client_id, code, request):
        self.codes[code["code"]] = request

    def validate_code(self, client_id, code, client, request):
        if asked := self.codes.get(code):
            request.user, request.scopes = asked.user, asked.scopes
        return bool(asked)

    def invalidate_authorization_code(self, client_id, code, request):
        del self.codes[code]

    def get_code_challenge(self, code, request):
        return self.codes[code].code_challenge

    def get_code_challenge_method(self, code, request):
        return self.codes[code].code_challenge_method

    def get_authorization_code_scopes(self, client_id, code, redirect_uri, request):
        return self.codes[code].scopes if code in self.codes else []

    def get_authorization_code_nonce(self, client_id, code, redirect_uri, request):
        return self.codes[code].nonce

    def save_bearer_token(self, token, request):
        self.tokens[token["access_token"]] = request.user

    def validate_bearer_token(self, token, scopes, request):
        request.user, request.scopes = self.tokens.get(token), ["openid"]
        return token in self.tokens

    def finalize_id_token(self, id_token, token, token_handler, request):
        ours = {"iss": self.issuer, "sub": request.user, "exp": int(time.time()) + 60}
        return jwt.encode(
            {"alg": "ES256", "kid": "current"}, id_token | ours | self.spoilt, self.key
        )

    def get_userinfo_claims(self, request):
        return {"sub": request.user} | self.people[request.user]


class Handler(BaseHTTPRequestHandler):
    log_message = always

    def do_POST(self):
        provider = self.server.provider
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        try:
            headers, body, status = provider.answer(
                provider.issuer + self.path, sent, dict(self.headers)
            )
        except OAuth2Error as error:
            headers, body, status = {}, error.json, error.status_code
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write((body or "").encode())

    def do_GET(self):
        self.do_POST()

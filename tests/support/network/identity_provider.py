"""A real OpenID provider on loopback, which a test can stop, or make sign what it should not."""

import threading
from operator import attrgetter
from urllib.parse import parse_qs, urlsplit

import flask
import httpx
import oidc_provider_mock
from authlib.integrations.flask_oauth2.requests import FlaskOAuth2Request
from authlib.oauth2.rfc7636 import create_s256_code_challenge
from authlib.oidc.core import OpenIDCode
from joserfc import jws, jwt
from joserfc.jwk import KeySet, RSAKey
from pydantic_core import from_json
from werkzeug.serving import make_server

GROUPS = """\
platform: operator
helpdesk: {role: support, products: [shop]}
"""


def adapt_to_authlib(monkeypatch):
    """The last oidc-provider-mock for Python 3.11 uses parts of Authlib's server side that 1.10 has moved."""

    def config(grant):
        return grant.get_jwt_config(None)

    for name in ("data", "redirect_uri"):
        monkeypatch.setattr(FlaskOAuth2Request, name, property(attrgetter(f"payload.{name}")), raising=False)
    monkeypatch.setattr(OpenIDCode, "get_client_claims", lambda self, _: {"iss": config(self)["iss"]})
    monkeypatch.setattr(OpenIDCode, "resolve_client_private_key", lambda self, _: config(self)["key"])


class IdentityProvider:
    def __init__(self, **options):
        self.is_down = False
        self.wrong_claims = {}
        self.key = self.published_key = None
        self.issued = []
        """Each answer of the token endpoint."""
        self._challenges = {}
        app = oidc_provider_mock.app(require_nonce=True, **options)
        app.before_request(self._before)
        app.after_request(self._after)
        self._server = make_server("127.0.0.1", 0, app, threaded=True)
        self._thread = threading.Thread(target=self._server.serve_forever, args=[0.02])
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self._http = httpx.Client(base_url=self.url, trust_env=False, verify=False, timeout=30)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *exception):
        self._http.close()
        self._server.shutdown()
        self._thread.join()
        self._server.server_close()

    def settings(self, folder):
        (folder / "groups.yaml").write_text(GROUPS)
        return {
            "oidc_issuer": self.url,
            "oidc_client_id": "fleetline",
            "oidc_client_secret": "client-secret",
            "oidc_groups_file": folder / "groups.yaml",
        }

    def put_user(self, subject, *groups, **claims):
        usual = {"email": f"{subject}@example.com", "email_verified": True, "groups": groups}
        self._http.put(f"/users/{subject}", json=usual | claims).raise_for_status()

    def disable_user(self, subject):
        self._http.post(f"/users/{subject}/revoke-tokens").raise_for_status()

    def authorize(self, url, subject, **form):
        """Sign in at the provider, and return where it sends the browser."""
        return self._http.post(url, data={"sub": subject, **form}).headers["location"]

    def rotate_key(self, *, publish=True):
        self.key = RSAKey.generate_key(2048, auto_kid=True)
        self.published_key = self.key if publish else self.published_key

    def _before(self):
        """The mock knows no PKCE, so that is checked here."""
        form = flask.request.form
        if self.is_down:
            return "down", 503
        challenge = create_s256_code_challenge(form.get("code_verifier", ""))
        if "code" in form and self._challenges.get(form["code"]) != challenge:
            return {"error": "invalid_grant"}, 400
        return None

    def _after(self, response):
        if code := parse_qs(urlsplit(response.location or "").query).get("code"):
            self._challenges[code[0]] = flask.request.args["code_challenge"]
        if response.status_code != 200:
            return response
        if flask.request.path == "/jwks" and self.published_key:
            return flask.jsonify(KeySet([self.published_key]).as_dict(private=False))
        if flask.request.path == "/oauth2/token":
            self.issued.append(tokens := response.json)
            if self.key and "id_token" in tokens:
                claims = from_json(jws.extract_compact(tokens["id_token"].encode()).payload)
                signed = jwt.encode(
                    {"alg": "RS256", "kid": self.key.kid}, claims | self.wrong_claims, self.key
                )
                return flask.jsonify(tokens | {"id_token": signed})
        return response

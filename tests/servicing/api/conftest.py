import json

import pytest
from django.test import Client

from servicing.portal.session import COOKIE, new_session
from tests.factories import make_loan


class Caller(Client):
    """Sends JSON and the CSRF token, and is checked as a real caller would be."""

    def __init__(self, customer_id=None):
        super().__init__(enforce_csrf_checks=True, raise_request_exception=False)
        if customer_id:
            self.cookies[COOKIE] = new_session(customer_id=customer_id).session_key
        self.token = self.get("/api/v1/session").json()["csrf_token"]

    def send(self, path, body="", method="POST", content_type="application/json", **headers):
        data = body if isinstance(body, str | bytes) else json.dumps(body)
        return self.generic(
            method, f"/api/v1/{path}", data, content_type, headers={"X-CSRFToken": self.token} | headers
        )

    def read(self, path):
        return self.get(f"/api/v1/{path}")

    def start(self):
        return f"conversations/{self.send('conversations').json()['id']}"


def failure(response):
    """The status and code of a response, which must have the one error format."""
    assert response["Content-Type"] == "application/json"
    (error,) = response.json().values()
    assert response.json().keys() == {"error"}
    assert error.keys() - {"fields"} == {"code", "message"}
    return response.status_code, error["code"]


@pytest.fixture
def loan(transactional_db):
    return make_loan()


@pytest.fixture
def caller(loan):
    return Caller(loan.customer_id)

"""Who is calling."""

from dataclasses import dataclass

from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from servicing.portal.session import customer_of, keep_alive, session_of


@dataclass(frozen=True)
class Customer:
    id: str
    is_authenticated = True


class CustomerSession(BaseAuthentication):
    """The portal's own session. A member of staff who is signed in to the admin is nobody here."""

    def authenticate(self, request: Request) -> tuple[Customer, None] | None:
        session = session_of(request)
        customer_id = customer_of(session)
        # Polling for an outcome is not the customer doing something.
        if customer_id and request.method == "POST":
            keep_alive(session)
        return (Customer(customer_id), None) if customer_id else None

    def authenticate_header(self, request: Request) -> str:
        return "Session"

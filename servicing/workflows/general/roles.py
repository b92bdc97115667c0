"""The facts that any customer can be told, whatever their products."""

from servicing.roles import Kind, Role

CUSTOMER_NAME = Role("customer.first_name", Kind.TEXT, "First name")
TODAY = Role("today", Kind.DATE, "Today's date")
ACTION_REFERENCE = Role("action.reference", Kind.REFERENCE, "Reference")

REQUEST_REFERENCE = Role("request.reference", Kind.REFERENCE, "Request reference")
REQUEST_TOPIC = Role("request.topic", Kind.TEXT, "Request about")
REQUEST_OPENED_ON = Role("request.opened_on", Kind.DATE, "Request raised on")
REQUEST_DUE_ON = Role("request.due_on", Kind.DATE, "Answer due by")
REQUEST_RESOLVED_ON = Role("request.resolved_on", Kind.DATE, "Request resolved on")

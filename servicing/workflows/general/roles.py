"""The facts that any customer can be told, whatever their products."""

from servicing.roles import Kind, Role, roles_in

CUSTOMER_NAME = Role("customer.first_name", Kind.TEXT, "First name")
TODAY = Role(
    "today",
    Kind.DATE,
    "Today's date",
    "today | valid",
    near="outstanding left closure prepayment paid accrued",
    never="due",
)
ACTION_REFERENCE = Role("action.reference", Kind.REFERENCE, "Reference", "reference | prepayment | request | raised")
TRIES_LEFT = Role("action.tries_left", Kind.COUNT, "Tries left", "tries | कोशिशें", near="left")

REQUEST_REFERENCE = Role("request.reference", Kind.REFERENCE, "Request reference", "request | reference | raised")
REQUEST_TOPIC = Role("request.topic", Kind.TEXT, "Request about")
REQUEST_CATEGORY = Role("request.category", Kind.TEXT, "Kind of request")
REQUEST_STATUS = Role("request.status", Kind.TEXT, "Request status")
REQUEST_OWNER = Role("request.owner", Kind.TEXT, "Request owner")
REQUEST_DETAILS = Role("request.details", Kind.TEXT, "In your words", typed=True)
RESOLUTION = Role("request.resolution", Kind.TEXT, "Our answer", typed=True)
REQUEST_OPENED_ON = Role("request.opened_on", Kind.DATE, "Request raised on", "raised", never="due resolved answer")
REQUEST_DUE_ON = Role(
    "request.due_on",
    Kind.DATE,
    "Answer due by",
    "answer | resolved will | resolved due | request due | resolved by",
    near="resolved end after left overdue",
    never="was",
)
REQUEST_RESOLVED_ON = Role(
    "request.resolved_on", Kind.DATE, "Request resolved on", "resolved", near="end paid", never="will due difference"
)
OMBUDSMAN_AFTER = Role(
    "request.ombudsman_after", Kind.DATE, "Ombudsman open to you after", "ombudsman", near="after", never="due"
)
OMBUDSMAN_SINCE = Role(
    "request.ombudsman_since", Kind.DATE, "Ombudsman's waiting period ended", "ombudsman", near="after end was from"
)

# Keep this last.
ROLES = roles_in(list(globals().values()))

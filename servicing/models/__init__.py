from servicing.models.documents import IssuedDocument
from servicing.models.sign_in import SignInCode
from servicing.models.support import Duty, HandOff, Reason, Said, Stage, SupportMessage
from servicing.models.transcript import Channel, Conversation, Turn

__all__ = [
    "Channel",
    "Conversation",
    "Duty",
    "HandOff",
    "IssuedDocument",
    "Reason",
    "Said",
    "SignInCode",
    "Stage",
    "SupportMessage",
    "Turn",
]

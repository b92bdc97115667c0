from servicing.models.documents import IssuedDocument
from servicing.models.partners import Partner, PartnerKey
from servicing.models.sign_in import SignInCode
from servicing.models.support import Duty, HandOff, Reason, Said, Stage, SupportMessage
from servicing.models.transcript import Channel, Conversation, Turn

__all__ = [
    "Channel",
    "Conversation",
    "Duty",
    "HandOff",
    "IssuedDocument",
    "Partner",
    "PartnerKey",
    "Reason",
    "Said",
    "SignInCode",
    "Stage",
    "SupportMessage",
    "Turn",
]

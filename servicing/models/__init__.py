from servicing.models.sign_in import SignInCode
from servicing.models.transcript import Channel, Conversation, Turn

__all__ = ["Channel", "Conversation", "SignInCode", "Turn"]

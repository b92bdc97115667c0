"""Where a conversation's hand-off stands, and what staff have written."""

from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from servicing.agent.turn_json import message_json
from servicing.api import shapes
from servicing.api.conversations import InConversation
from servicing.api.errors import not_found
from servicing.api.schema import operation
from servicing.support.messages import messages_of


class HandOffView(InConversation):
    @operation("read_hand_off", 200, shapes.HandOff)
    def get(self, request: Request, conversation_id: UUID) -> Response:
        """The latest hand-off. Poll it after the outcome `handed_off`, to show a person's messages as they arrive."""
        hand_off = self.conversation(conversation_id).hand_offs.order_by("opened_at").last()
        if hand_off is None:
            raise not_found()
        return Response(
            {
                "status": hand_off.status,
                "reason": hand_off.reason,
                "ticket_reference": hand_off.ticket_reference or None,
                "ticket_due_on": hand_off.ticket_due_on,
                "support_messages": [message_json(message) for message in messages_of(conversation_id)],
            }
        )

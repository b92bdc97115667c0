"""Conversations, their turns and their actions. Whose they are comes only from the session."""

from http import HTTPStatus
from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from actions.lifecycle import actions_of
from actions.models import PendingAction
from servicing.agent.transcript import find_conversation, load_turns
from servicing.agent.turn_json import turn_json
from servicing.api import shapes
from servicing.api.endpoint import Endpoint
from servicing.api.errors import not_found
from servicing.api.running import run_turn, start_conversation
from servicing.api.schema import operation
from servicing.models import Conversation
from servicing.records import Button, Choice
from servicing.support.messages import messages_before, messages_by_turn


class ConversationsView(Endpoint):
    @operation("start_conversation", 201, shapes.Conversation)
    def post(self, request: Request) -> Response:
        """Starts a conversation, and starts fetching the customer's accounts."""
        return Response(shapes.Conversation(start_conversation(self.customer_id)).data, HTTPStatus.CREATED)


class InConversation(Endpoint):
    def conversation(self, conversation_id: UUID) -> Conversation:
        if conversation := find_conversation(self.customer_id, conversation_id):
            return conversation
        raise not_found()

    def find_action(self, conversation: Conversation, action_id: UUID) -> PendingAction:
        if action := next((action for action in actions_of(conversation.id) if action.id == action_id), None):
            return action
        raise not_found()

    def press(self, conversation_id: UUID, button: Button, code: str | None = None) -> Response:
        conversation = self.conversation(conversation_id)
        self.find_action(conversation, button.action_id)
        return self.answer(conversation, button, code)

    def answer(self, conversation: Conversation, said: str | Button, code: str | None = None) -> Response:
        turn = run_turn(conversation, said, code)
        return Response(turn_json(turn, messages_before(turn)))


class TurnsView(InConversation):
    @operation("list_turns", 200, shapes.Transcript)
    def get(self, request: Request, conversation_id: UUID) -> Response:
        """Every turn of the conversation, oldest first."""
        turns, written = load_turns(self.conversation(conversation_id)), messages_by_turn(conversation_id)
        return Response({"turns": [turn_json(turn, written[turn.number - 1]) for turn in turns]})

    @operation("send_message", 200, shapes.Turn, shapes.Message)
    def post(self, request: Request, conversation_id: UUID) -> Response:
        """Sends a message and waits for the checked reply."""
        conversation = self.conversation(conversation_id)
        return self.answer(conversation, self.read(shapes.Message)["message"])


class ActionView(InConversation):
    @operation("read_action", 200, shapes.Action)
    def get(self, request: Request, conversation_id: UUID, action_id: UUID) -> Response:
        """The action as it stands now."""
        action = self.find_action(self.conversation(conversation_id), action_id)
        blank_if_none = {"reference": action.reference, "account": action.subject, "reason": action.reason}
        return Response(shapes.Action(vars(action) | {name: text or None for name, text in blank_if_none.items()}).data)


class ConfirmView(InConversation):
    @operation("confirm_action", 200, shapes.Turn, shapes.Confirmation)
    def post(self, request: Request, conversation_id: UUID, action_id: UUID) -> Response:
        """Presses Confirm. It is safe to repeat: a second confirmation gives the first one's reference."""
        code = self.read(shapes.Confirmation).get("code")
        return self.press(conversation_id, Button(action_id, Choice.CONFIRM), code)


class CancelView(InConversation):
    @operation("cancel_action", 200, shapes.Turn)
    def post(self, request: Request, conversation_id: UUID, action_id: UUID) -> Response:
        """Presses Cancel. An action that has been confirmed stays as it is."""
        return self.press(conversation_id, Button(action_id, Choice.CANCEL))

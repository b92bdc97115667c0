"""Plays a journey in whichever installation is loaded: a scratch one for the command, the test database for tests.

The policy and the fault mode belong to the whole installation, so runs go one at a time and put both back.
"""

import asyncio
import logging
import time
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from uuid import UUID

from django.contrib.auth.models import Group, User
from django.test import override_settings
from django.utils import timezone

from actions import codes
from actions.lifecycle import actions_of
from actions.models import PendingAction, Status
from integrations.gateway import reset_gateway
from integrations.simulated.profiles import FaultMode
from kestrel.evaluation.accounts import Accounts, open_accounts
from kestrel.evaluation.end_state import grade_end_state
from kestrel.evaluation.grading import grade_turn
from kestrel.evaluation.journey import Step
from kestrel.evaluation.loading import Case
from kestrel.scratch import BUSINESS_DATE
from policybook.versions import PolicyError, policy_in_force, publish
from servicing.agent.turn import open_conversation, press, take_turn
from servicing.models import Channel, Turn
from servicing.planners.interface import Planner
from servicing.records import Button, Choice, TurnRecord
from servicing.replay.replaying import replay

SETTLE_S = 30
POLL_S = 0.05

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Failure:
    where: str
    difference: str
    reply: str = ""


@dataclass
class Run:
    journey: str
    turns: list[TurnRecord] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return not self.failures


class CannotGoOn(Exception):
    """A step has nothing to act on."""


def play(case: Case, planner: Planner | None = None) -> Run:
    """Blocks. With no `planner`, the settings choose one, as they do for a customer."""
    run, where = Run(case.name), "setting up"
    try:
        with ExitStack() as afterwards:
            afterwards.enter_context(
                override_settings(KESTREL_TODAY=BUSINESS_DATE, KESTREL_FAULT_SEED=str(case.journey.fault_seed))
            )
            switch_faults(FaultMode.OFF, afterwards)
            player = Player(open_accounts(case), planner, afterwards)
            for number, step in enumerate(case.journey.steps, 1):
                where = f"step {number}, {step}"
                if turn := player.take(step):
                    run.turns.append(turn)
                    differences = grade_turn(turn, step, player.statuses(), player.accounts)
                    run.failures += [Failure(where, difference, turn.text) for difference in differences]
            where = "end state"
            player.settle()
            run.failures += [Failure(where, found) for found in grade_end_state(case.journey.end, player.accounts)]
        # By now the accounts have moved on, and the policy and the faults are back as they were.
        for turn in run.turns:
            where, found = f"replay of turn {turn.number}", replay(Turn.objects.get(id=turn.id))
            run.failures += [Failure(where, str(each), turn.text) for each in (*found.differences, *found.limits)]
    except (CannotGoOn, PolicyError) as error:
        run.failures.append(Failure(where, str(error)))
    except Exception as error:
        logger.info("Journey %s stopped", case.name, exc_info=True)
        run.failures.append(Failure(where, f"{type(error).__name__}: {error}"))
    return run


class Player:
    """The customer's side of one conversation, and the world's doings around it."""

    def __init__(self, accounts: Accounts, planner: Planner | None, afterwards: ExitStack) -> None:
        self.accounts, self.planner, self.afterwards = accounts, planner, afterwards
        self.waited = timedelta()
        self.codes: dict[UUID, str] = {}
        self.loop = afterwards.enter_context(asyncio.Runner())
        self.conversation = self.loop.run(open_conversation(accounts.customer_id, Channel.TERMINAL, self.now()))

    def now(self) -> datetime:
        return timezone.now() + self.waited

    def take(self, step: Step) -> TurnRecord | None:
        if step.say:
            message = self.accounts.fill(step.say)
            return self.loop.run(take_turn(self.conversation, message, self.now(), planner=self.planner))
        if step.press:
            return self.loop.run(press(self.conversation, self.latest_button(step.press), self.now()))
        if step.enter_code:
            button = self.latest_button(Choice.CONFIRM)
            code = self.code_for(button.action_id)
            typed = code if step.enter_code == "right" else f"{(int(code[0]) + 1) % 10}{code[1:]}"
            return self.loop.run(press(self.conversation, button, self.now(), code=typed))
        if step.wait_minutes:
            self.waited += timedelta(minutes=step.wait_minutes)
        if step.faults:
            switch_faults(step.faults, self.afterwards)
        if step.publish:
            before = policy_in_force(BUSINESS_DATE).parameters.model_dump()
            publish_policy(step.publish)
            self.afterwards.callback(publish_policy, before)
        return None

    def latest_button(self, choice: Choice) -> Button:
        actions = actions_of(self.conversation.id)
        if not actions:
            raise CannotGoOn("no confirmation card has been shown, so there is no button to press")
        return Button(actions[-1].id, choice)

    def code_for(self, action_id: UUID) -> str:
        """Only a code's hash is kept and a journey has no inbox, so it asks for a new code, once for each action."""
        if action_id not in self.codes:
            try:
                self.codes[action_id] = codes.issue(PendingAction.objects.get(id=action_id), self.now())
            except codes.NoCodeNeeded:
                raise CannotGoOn("the latest confirmation card asks for no code") from None
        return self.codes[action_id]

    def statuses(self) -> list[str]:
        return [action.status for action in actions_of(self.conversation.id)]

    def settle(self) -> None:
        give_up = time.monotonic() + SETTLE_S
        while Status.CONFIRMED in self.statuses():
            if time.monotonic() > give_up:
                raise CannotGoOn(f"a confirmed action still had no outcome after {SETTLE_S} s")
            self.loop.run(asyncio.sleep(POLL_S))


def switch_faults(mode: FaultMode, afterwards: ExitStack) -> None:
    """A new gateway has no cached answer to hide the switch, and draws its faults from the start of the seed."""
    afterwards.callback(reset_gateway)
    afterwards.enter_context(override_settings(KESTREL_FAULTS=mode.value))
    reset_gateway()


def publish_policy(changes: Mapping[str, object]) -> None:
    publish(changes, signatory("Policy authors"), signatory("Policy approvers"), timezone.now())


def signatory(group: str) -> User:
    user, _ = User.objects.get_or_create(username=f"journeys.{group.split()[-1]}", defaults={"is_staff": True})
    user.groups.add(Group.objects.get(name=group))
    return user

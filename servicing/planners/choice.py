"""Which planner takes a turn."""

from servicing.agent.context import TurnContext
from servicing.planners.interface import Planner
from servicing.planners.local.planner import LocalPlanner


def planner_for(turn: TurnContext) -> Planner:
    return LocalPlanner()

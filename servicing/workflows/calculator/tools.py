"""The calculator's one tool. A planner points at the customer's words; code reads them and does the sums."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field, TypeAdapter

from integrations.contracts.errors import System
from policybook.parameters import Policy
from servicing.agent.context import TurnContext
from servicing.agent.tools import Arguments, ToolError, ToolResult, tool
from servicing.calculator.checks import Unworkable, check
from servicing.calculator.comparison import compare, value_gold
from servicing.calculator.products import MAX_SCENARIOS, StudyInterest
from servicing.calculator.reading import ANSWERED_BY, read_details
from servicing.calculator.summary import Summary, Update, update
from servicing.facts import Reading
from servicing.records import ErrorCode, Json, Result
from servicing.text import MAX_MESSAGE_LENGTH
from servicing.workflows.calculator.findings import Findings, chart_points

TOOL = "calculate_loan"
MAX_QUOTES = 8
SUMMARY = TypeAdapter(Summary)
_ANSWERED_BY = ANSWERED_BY | {"instalment": "tenure", "currency": "amount"}


class Quotes(Arguments):
    quotes: tuple[Annotated[str, Field(min_length=1, max_length=MAX_MESSAGE_LENGTH)], ...] = Field(
        max_length=MAX_QUOTES,
        description="The customer's words about the loan, copied exactly: usually their whole latest message. "
        "With none, the last calculation is given again.",
    )


@tool("Working out the loan")
async def calculate_loan(turn: TurnContext, args: Quotes) -> ToolResult:
    """The instalment, total interest and total paid of a loan that the customer is only thinking about, for up to
    three amounts, rates or tenures: home, personal, car, education, gold, business or unnamed. It remembers the last
    calculation, so a follow-up needs only the new words. Call it even if details are missing: it says what to ask.
    """
    changed = _updated(turn, args.quotes)
    question, policy = changed.summary.question, await turn.policy()
    try:
        check(question)
        if changed.unclear:
            return _question(changed, policy, "unclear", [changed.unclear])
        gold = value_gold(question, policy)
        if gold and not gold.allowed:
            return _question(changed, policy, "more_than_the_gold_allows", ["amount"])
        if question.missing:
            return _question(changed, policy, "incomplete", question.missing)
        comparison = compare(question, policy, turn.today)
    except Unworkable as fault:
        return _question(changed, None, "out_of_range", [fault.field], Findings(question).limits(fault.field))
    return ToolResult(
        System.POLICY,
        list(Findings(question).comparison(comparison)),
        clauses=comparison.gold.citations if comparison.gold else (),
        details=_details(changed, "calculated") | {"more_were_asked_for": len(question.options) > MAX_SCENARIOS},
        card="scenarios",
        data={"summary": _stored(changed.summary), "chart": chart_points(comparison), "currency": question.currency},
    )


def summary_in(result: Result) -> Summary | None:
    return SUMMARY.validate_python(result.data["summary"]) if result.name == TOOL and result.ok else None


def summaries(turn: TurnContext) -> Iterator[tuple[int, Summary]]:
    """Latest first, each with how many turns ago it was stored."""
    for age, calls in enumerate([turn.calls, *(past.calls for past in reversed(turn.history))]):
        yield from ((age, summary) for call in reversed(calls) if (summary := summary_in(call)))


def _updated(turn: TurnContext, quotes: Sequence[str]) -> Update:
    # Not this turn's own, so that a second try at "a year longer" does not add two.
    earlier = next((summary for age, summary in summaries(turn) if age), None)
    changed = Update(earlier or Summary(), None, ())
    messages = [*(past.message for past in turn.history), turn.message]
    places = [_place(quote, messages) for quote in quotes]
    for number in sorted({number for number, _, _ in places}):
        message, spans = messages[number], [(start, end) for at, start, end in places if at == number]
        # The whole message is read, so that no cut can change what a figure means: "$250K" is never "250K".
        details = [
            detail
            for detail in read_details(message, changed.summary.asked)
            if any(detail.start < end and start < detail.end for start, end in spans)
        ]
        changed = update(earlier, message, details)
        earlier = replace(changed.summary, asked=changed.summary.question.missing)
    return changed


def _place(quote: str, messages: Sequence[str]) -> tuple[int, int, int]:
    """The latest message that holds these whole words, and where."""
    words = r"\s+".join(map(re.escape, quote.split()))
    pattern = re.compile(rf"(?<![^\W_])(?<!\d[.,]){words}(?![^\W_])(?![.,]\d)", re.IGNORECASE)
    for number in reversed(range(len(messages))):
        if words and (found := pattern.search(messages[number])):
            return number, *found.span()
    raise ToolError(ErrorCode.INVALID_ARGUMENTS, "The customer never said these words. Copy their own, exactly.")


def _question(
    changed: Update, policy: Policy | None, status: str, fields: Sequence[str], facts: Sequence[Reading] = ()
) -> ToolResult:
    """With a policy, it also says what the gold is worth."""
    question = changed.summary.question
    gold = value_gold(question, policy) if policy else None
    asked = tuple(_ANSWERED_BY.get(field, field) for field in fields)
    return ToolResult(
        System.POLICY,
        [*facts, *Findings(question).gold(gold)],
        clauses=gold.citations if gold else (),
        details=_details(changed, status) | {"ask_about": [*fields]},
        data={"summary": _stored(replace(changed.summary, asked=asked))},
    )


def _details(changed: Update, status: str) -> Json:
    question = changed.summary.question
    details: Json = {"status": status, "product": question.product.value, "repaid": question.repaid.value}
    if question.months_before_emis:
        details["interest_before_the_emis"] = (question.study_interest or StudyInterest.ADDED).value
    return details | {"not_applied": [*changed.passed_over]}


def _stored(summary: Summary) -> Json:
    stored: Json = SUMMARY.dump_python(summary, mode="json")
    return stored

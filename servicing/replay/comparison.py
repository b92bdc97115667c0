"""Holds what the customer saw against what the tools give now."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from finance.words.figures import find_figures
from policybook.book import CLAUSES
from policybook.clauses import Citation
from servicing.facts import Fact
from servicing.guard.draft import render
from servicing.guard.evidence import Evidence
from servicing.guard.values import equals
from servicing.languages.values import in_its_own_script
from servicing.records import Result
from servicing.replay.outlines import ABSENT, contrast
from servicing.replay.report import Basis, Check, Topic
from servicing.replay.rerun import Rerun
from servicing.replay.stored import StoredTurn
from servicing.sentences import Sentence
from servicing.workflows.general import roles
from servicing.workflows.general.confirmation import cancel_action, confirm_action
from servicing.workflows.general.people import hand_off, withdraw_hand_off

# What became of an action or a hand-off was decided outside the turn.
REPORTING = (confirm_action.name, cancel_action.name, hand_off.name, withdraw_hand_off.name)
ON_RECORD = (roles.ACTION_REFERENCE.name, roles.TRIES_LEFT.name)

Place = tuple[int | str, str, int]


def compare(stored: StoredTurn, again: Rerun, previewed: Collection[str]) -> Iterator[Check]:
    """`previewed` are the earlier actions whose own turns could be replayed."""
    then, now = placed(stored.turn.context, stored.turn.calls), placed(again.turn.context, again.turn.calls)
    shown = {fact.id for fact in stored.turn.shown_facts}
    bases = {}
    for place, fact in then.items():
        if fact.id in shown:
            bases[fact.id] = basis_of(place, fact, stored, previewed)
            yield figure(fact, now.get(place), bases[fact.id])
    on_a_card = {position for position, call in enumerate(stored.turn.calls) if call.card}
    for place, fact in now.items():
        if place not in then and place[0] in on_a_card:
            yield Check(
                Topic.FIGURE, fact.label, ABSENT, fact.text, Basis.RECOMPUTED, False, fact.subject, "", fact.role
            )
    facts = {fact.id: replace(now[place], id=fact.id) for place, fact in then.items() if place in now}
    yield from dict.fromkeys(c for sentence in stored.turn.sentences for c in words(sentence, stored, facts, bases))
    for citation in stored.turn.citations:
        yield clause(citation, stored, again.turn.clauses)
    for position, (old, new) in enumerate(zip(stored.turn.calls, again.turn.calls, strict=True)):
        yield outcome(position, old, new)
    for id, action in again.prepared.items():
        old_terms, new_terms = contrast(stored.logged(id, "prepared").get("command"), stored.terms(action)["command"])
        name, same = f"What the {action.kind.replace('_', ' ')} would book", "The same terms"
        yield Check(Topic.CALL, name, old_terms or same, new_terms or same, Basis.RECOMPUTED, not old_terms)


def placed(context: Sequence[Result], calls: Sequence[Result]) -> dict[Place, Fact]:
    """By result and role rather than by id, so that one more fact does not make all that follow it differ."""
    results: list[tuple[int | str, Result]] = [(f"{result.name} {result.subject}", result) for result in context]
    results += enumerate(calls)
    seen: Counter[tuple[int | str, str]] = Counter()
    found = {}
    for where, result in results:
        for fact in result.facts:
            found[where, fact.role, seen[where, fact.role]] = fact
            seen[where, fact.role] += 1
    return found


def basis_of(place: Place, fact: Fact, stored: StoredTurn, previewed: Collection[str]) -> Basis:
    position, role, nth = place
    if isinstance(position, str):
        return Basis.RECOMPUTED
    call = stored.turn.calls[position]
    if call.name == hand_off.name or role in ON_RECORD:
        return Basis.RECORD
    action = stored.actions.get(str(call.details.get("action_id")))
    if action is None or action.prepared_in == stored.turn.id:
        return Basis.RECOMPUTED
    if nth >= [name for name, _ in action.preview["facts"]].count(role):
        # The account as it was read after the commit.
        return Basis.RECOMPUTED
    return Basis.PREVIEW if str(action.id) in previewed else Basis.RECORD


def figure(then: Fact, now: Fact | None, basis: Basis) -> Check:
    same = now is not None and all(getattr(then, at) == getattr(now, at) for at in ("value", "kind", "unit", "subject"))
    text = ABSENT if now is None else now.text + f" of {now.subject or 'no account'}" * (now.subject != then.subject)
    return Check(Topic.FIGURE, then.label, then.text, text, basis, same, then.subject, then.id, then.role)


def words(
    sentence: Sentence, stored: StoredTurn, facts: Mapping[str, Fact], bases: Mapping[str, Basis]
) -> Iterator[Check]:
    """A figure is written from its fact, or a model typed it and the guard found its fact."""
    evidence = Evidence(facts, {}, (), {})
    parts = (replace(p, text=render(f"{{{p.fact}}}", evidence).text) if p.fact in facts else p for p in sentence.parts)
    rewritten = in_its_own_script(Sentence(tuple(parts)), facts)
    end = 0
    for old, new in zip(sentence.parts, rewritten.parts, strict=True):
        start, end = end, end + len(old.text)
        if not old.fact:
            continue
        then, now = stored.turn.facts.get(old.fact), facts.get(old.fact)
        same = now is not None and (old.text == new.text or types(sentence.text, start, end, now))
        name, basis = then.label if then else "A figure with no fact", bases.get(old.fact, Basis.RECOMPUTED)
        subject, role = (then.subject, then.role) if then else ("", "")
        yield Check(Topic.WORDS, name, old.text, new.text if now else ABSENT, basis, same, subject, old.fact, role)


def types(text: str, start: int, end: int, fact: Fact) -> bool:
    return any(each.start < end and start < each.end and equals(each, fact) for each in find_figures(text))


def clause(then: Citation, stored: StoredTurn, returned: Mapping[str, Citation] | None) -> Check:
    """The text is always worded afresh, since the turn may have had it from an earlier one."""
    now = None
    if then.id in CLAUSES and (returned is None or then.id in returned):
        now = CLAUSES[then.id].cite(stored.policy, then.blocks if returned is None else returned[then.id].blocks)

    def read(each: Citation | None) -> str:
        return ABSENT if each is None else f"{each.title}. {each.text}" + " (It blocks the request.)" * each.blocks

    return Check(Topic.CLAUSE, then.id, read(then), read(now), Basis.RECOMPUTED, read(then) == read(now))


def outcome(position: int, then: Result, now: Result) -> Check:
    """All but its facts: the error or refusal, and the rows and points on its card."""

    def outline(result: Result) -> dict[str, object]:
        clauses = [each.id + " blocks" * each.blocks for each in result.clauses]
        card = {"card": result.card, "on_the_card": result.data} if then.card else {}
        return {"account": result.subject, "clauses": clauses, "details": result.details, **card}

    def ending(result: Result) -> str:
        blocks = [each.id for each in result.clauses if each.blocks]
        return f"Failed: {result.error}" if result.error else f"Refused under {', '.join(blocks)}" if blocks else "Ran"

    old, new = (ending(then), ending(now)) if then.error != now.error else contrast(outline(then), outline(now))
    basis = Basis.RECORD if then.name in REPORTING else Basis.RECOMPUTED
    name = f"Call {position + 1}, {then.name.replace('_', ' ')}"
    return Check(Topic.CALL, name, old or ending(then), new or ending(now), basis, not old)

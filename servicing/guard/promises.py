"""A promise to act on an account needs an action that would keep it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from finance.words.folding import fold
from servicing.guard.evidence import Evidence
from servicing.guard.receipts import unreceipted_claims
from servicing.guard.verdict import Finding

# Each verb with its past form. Money given back is never the assistant's to promise, whatever the condition.
_CONCESSIONS = {"waive": "waived", "reverse": "reversed", "refund": "refunded", "write off": "written off"}
_DEEDS = _CONCESSIONS | {
    "book": "booked",
    "process": "processed",
    "block": "blocked",
    "unblock": "unblocked",
    "freeze": "frozen",
    "close": "closed",
    "foreclose": "foreclosed",
    "remove": "removed",
    "credit": "credited",
    "transfer": "transferred",
    "pause": "paused",
    "defer": "deferred",
    "postpone": "postponed",
    "reschedule": "rescheduled",
    "reduce": "reduced",
    "lower": "lowered",
    "extend": "extended",
    "email": "emailed",
    "send": "sent",
}
_FILLER = r"(?:(?:now|just|also|then|\w+ly|go ahead and|be (?:happy|glad|able) to) ){0,2}"
_WE_WILL = rf"\b(?:(?:i|we|team|bank)(?:'ll| will| shall|(?:'m|'re| am| are| is) going to)|let me) {_FILLER}"
_GIVEN_BACK = "|".join([*_CONCESSIONS.values(), "credited back"])
_ACTIVE = re.compile(rf"{_WE_WILL}(?P<verb>{'|'.join(_DEEDS)})\b")
_PASSIVE = re.compile(
    rf"(?:(?:\bwill|'ll|\b(?:is|are) going to) {_FILLER}(?:be|get) {_FILLER}|{_WE_WILL}(?:get|have) (?:\w+ ){{1,4}})"
    rf"(?P<verb>{_GIVEN_BACK})\b|(?:\bwill|'ll) (?:get|receive) (?:a|your) (?:full )?(?:refund|waiver|money back)"
)
_HINDI = re.compile(
    r"(?<!\S)(?:maaf|waive|reverse|refund|wapas|माफ|वापस|रिफंड|रिवर्स|block|ब्लॉक) "
    r"(?:(?:kar|karwa|कर|करवा) (?:d[ou]+ng[ai]|denge|det[ai] h|diya jaa?y?ega|दूंग|देंगे|देत[ाी] हूं|दिया जाएगा)"
    r"|(?:ho|हो) (?:jaa?y?eg[ai]|जाएग))"
)
# Every promise holds one of these, and most sentences hold none.
_SIGNS = re.compile("will|'ll|shall|going|let me|kar|ho |कर|हो ")
_PARTS = re.compile(r"[;।]|,? but |,? lekin |,? लेकिन ")
_DOUBT = re.compile(r"(?<!\w)(?:whether|not|no (?!problem|worr)|nothing|cannot|can't|nahi|नहीं)(?!\w)[^,]*$")
_CONDITION = re.compile(r"(?<!\w)(?:if|once|when|after|unless|tell me|agar|अगर|यदि|\w+ne par|\S+ने पर)(?!\w)")
_ADVICE = "Nothing on record will make this happen. Do not promise it: use a tool, or offer to raise a request."


def empty_promises(text: str, evidence: Evidence) -> Iterator[Finding]:
    """A promise stands if the claim to have kept it would, once the open actions are committed."""
    text = fold(text)
    if not _SIGNS.search(text):
        return
    for part in _PARTS.split(text):
        for promise, kept in _promises(part):
            if not _DOUBT.search(part, 0, promise.start()) and any(unreceipted_claims(kept, _carried_out(evidence))):
                yield Finding("empty_promise", promise[0].strip(), _ADVICE)
                return


def _promises(part: str) -> Iterator[tuple[re.Match[str], str]]:
    """Each promise, and the words that would say that it was kept."""
    is_conditional = bool(_CONDITION.search(part))
    for promise in _ACTIVE.finditer(part):
        if promise["verb"] in _CONCESSIONS or not is_conditional:
            yield promise, f"i have {_DEEDS[promise['verb']]}{part[promise.end() :].split(',')[0]}"
    # With a condition, these say how things work: "if the dispute is upheld, the amount will be refunded".
    if is_conditional or part.endswith("?"):
        return
    for promise in _PASSIVE.finditer(part):
        verb = promise["verb"] if promise["verb"] in _CONCESSIONS.values() else "refunded"
        yield promise, f"i have {verb} {part[: promise.end()].split(',')[-1]}"
    for promise in _HINDI.finditer(part):
        yield promise, f"{part[: promise.start()]}{promise[0].split()[0]} kar diya"


def _carried_out(evidence: Evidence) -> Evidence:
    actions = (
        replace(action, status="committed") if action.status in ("prepared", "confirmed") else action
        for action in evidence.actions
    )
    return replace(evidence, actions=tuple(actions))

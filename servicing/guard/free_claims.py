"""A claim that something costs nothing needs a zero fact, or a clause that says so."""

import re
from dataclasses import dataclass
from decimal import Decimal

from finance.words.folding import fold, word_set
from policybook.clauses import Citation
from servicing.facts import Fact
from servicing.guard.evidence import Evidence
from servicing.guard.labels import naming, role_of
from servicing.guard.settings import Setting
from servicing.guard.verdict import Finding
from servicing.guard.wording import NO_TERMS, Terms, terms_of
from servicing.roles import Kind

_COST = r"(?:charges?|fees?|penalt(?:y|ies)|costs?|gst|tax|interest(?! rate| sav))"
_HINDI_COST = r"(?:charges?|fees?|penalty|shulk|gst|byaa?j|शुल्क|चार्ज|फीस|जुर्माना|पेनल्टी|जीएसटी|ब्याज)"
_NAMED_COST = rf"(?:(?!(?:to|in|on|of|for|is|the|but|change|longer|problem|worries|need)\b)[\w-]+,? ){{0,4}}{_COST}\b"
_NOT = r"(?:\bnot|n't|\bnever)"
_WAYS_TO_SAY_FREE = (
    rf"\b(?:no|nil|without(?: paying| incurring)?(?: any| a)?|waives?(?: the| all| any)?|exempt from) {_NAMED_COST}",
    rf"\bfree (?:of|from) {_NAMED_COST}",
    rf"{_NOT} (?:be |have to |need to )?(?:\w+ )?(?:an?|any) {_NAMED_COST}",
    rf"{_NOT} (?:be |get )?(?:charged?|penali[sz]ed?|chargeable)\b",
    rf"{_NOT} (?:have to )?(?:cost|pay) (?:you )?(?:anything|a thing|a rupee|a paisa|extra)",
    r"\b(?:costs?|charged?|pay) (?:you )?nothing|\bnothing (?:extra|to pay (?:for|in))",
    rf"\b{_COST} (?:\w+ ){{0,4}}(?:(?:is|are|be) (?:nil|none|nothing)|(?:not|\w+n't) (?:apply|applicable|levied))\b",
    rf"\b{_COST}: (?:nil|none)\b|\b(?:interest|charge|fee|penalty|cost)-free\b",
    r"(?<!feel )(?<!not )(?<!n't )(?<!debt )(?<!loan )(?<!toll )(?<!-)\bfree\b(?! to| up)|\bcomplimentary",
    rf"{_HINDI_COST} (?:(?!maaf|waive|wapas|माफ|वापस)\S+ ){{0,2}}(?:nahi|nahin|नहीं)",
    rf"(?:bina|बिना) (?:\S+ ){{0,3}}{_HINDI_COST}",
    r"\bmuft\b|मुफ्त|नि[ः:]?शुल्क|फ्री",
)
_FREE = re.compile("|".join(_WAYS_TO_SAY_FREE))
# Every way of saying it holds one of these, and most sentences hold none.
_SIGNS = re.compile("no|n't|nil|never|without|waive|exempt|free|compl|nahi|bina|muft|नहीं|बिना|मुफ्त|शुल्क|फ्री")
_DOUBT = re.compile(r"(?<!\w)(?:whether|if|can't|cannot|unable|not (?:sure|say|confirm|promise)|agar|अगर)(?!\w)[^,]*$")
_QUESTION = re.compile(r"\W*(?:is|are|do you|does|will|would|kya|क्या)\b.*\?")
# In "no duplicate charges", a charge is a transaction on a card and not a cost.
_A_TRANSACTION = re.compile(r"\b(?:duplicated?|double|repeated|matching|suspicious|disputed) (?:card )?charges?$")
_PARTS = re.compile(r"[;।]|, (?:but|and|while|though) | but | whereas | lekin | लेकिन ")
_CHARGEABLE = word_set("prepayment closure bounce penal statement certificate cooling_off block replacement processing")
_RATE_TYPES = frozenset({"fixed", "floating"})


@dataclass(frozen=True)
class FreeClaim:
    words: str
    # "charge", "gst" or "interest"
    cost: str
    terms: Terms
    # About loans in general, and not the customer's own.
    is_general: bool


def free_claims(text: str) -> list[FreeClaim]:
    text = fold(text)
    claims = []
    for part in _PARTS.split(text):
        if not _SIGNS.search(part) or _QUESTION.match(part):
            continue
        for claim in _FREE.finditer(part):
            if _A_TRANSACTION.search(claim[0]):
                continue
            if not _DOUBT.search(part[: claim.start()]) or re.match(r"\W*if you", part):
                said, terms = terms_of(claim[0]), terms_of(part)
                cost = next((cost for cost in ("charge", "gst", "interest") if cost in said), "charge")
                terms |= {"penal"} if "overdue" in terms and "bounce" not in terms else NO_TERMS
                claims.append(FreeClaim(claim[0], cost, terms, not re.search(r"\byours?\b|\bthis\b", part)))
    return claims


def check_free_claim(
    claim: FreeClaim, setting: Setting, drawn_on: list[str], evidence: Evidence
) -> Finding | list[str]:
    """A finding, or the clauses that the claim rests on. `drawn_on` are those whose figures the sentence uses."""
    facts = [fact for fact in evidence.facts.values() if setting.allows_account(fact.subject)]
    costs = [(fact, about) for fact in facts if (about := _charged_for(fact, claim.cost, evidence))]
    clauses = [clause for clause in evidence.clauses.values() if _applies(clause, claim, facts)]
    subjects = (
        claim.terms & _CHARGEABLE
        or setting.terms & _CHARGEABLE
        or NO_TERMS.union(*(about for _, about in costs))
        or NO_TERMS.union(*map(_free_of, clauses))
    )
    if "cooling_off" in subjects.union(*(_free_of(evidence.clauses[clause]) for clause in drawn_on)):
        subjects = frozenset({"cooling_off"})  # it overrides every other charge
    waivers = [clause.id for clause in clauses if "fraud" in clause.free_of and "fraud" in claim.terms]
    if waivers and claim.is_general and subjects <= {"replacement", "block"}:
        return waivers
    cited = []
    for subject in sorted(subjects or {""}):
        own = [fact for fact, about in costs if subject in about]
        clause = next((clause for clause in clauses if _says_free(clause, subject, claim.cost)), None)
        if clause and (not own or (claim.is_general and "floating" in claim.terms)):
            cited.append(clause.id)
        elif due := next((fact for fact in own if Decimal(fact.value)), None):
            return Finding("not_free", claim.words, f"There is a cost: {due.label} is {{{due.id}}}. State it.")
        elif not own:
            advice = "No fact or clause says that this is free. Get a quote, search the policy, or leave it out."
            return Finding("not_free", claim.words, advice)
    return cited


def _charged_for(fact: Fact, cost: str, evidence: Evidence) -> Terms:
    """What the fact is today's cost of, if it is one."""
    role = role_of(fact, evidence)
    words = naming(role)
    is_cost = fact.kind in (Kind.MONEY, Kind.RATE) and any(cost in name for name in words.names)
    if not is_cost or role.was or cost == "interest":
        return NO_TERMS
    return words.names[0] & _CHARGEABLE or words.own & _CHARGEABLE


def _free_of(clause: Citation) -> Terms:
    return terms_of(", ".join(clause.free_of).replace("_", " ")) & _CHARGEABLE


def _says_free(clause: Citation, subject: str, cost: str) -> bool:
    if cost != "interest" and subject in _free_of(clause):
        return True
    # "A penal charge, with no GST"
    return cost != "charge" and any(
        subject in claim.terms and claim.cost == cost for part in clause.text.split(". ") for claim in free_claims(part)
    )


def _applies(clause: Citation, claim: FreeClaim, facts: list[Fact]) -> bool:
    """A clause about floating rates says nothing of a fixed-rate loan, and the other way round."""
    covered = terms_of(clause.title) & _RATE_TYPES
    held = {fact.value for fact in facts if fact.value in _RATE_TYPES}
    meant = claim.terms & _RATE_TYPES if claim.is_general or not held else NO_TERMS
    return not covered or (meant or held) <= covered

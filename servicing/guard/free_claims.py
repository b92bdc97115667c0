"""A claim that something costs nothing needs a zero fact, or a clause that says so."""

import re
from dataclasses import dataclass
from decimal import Decimal

from finance.words.folding import fold
from policybook.clauses import Citation
from servicing.facts import Fact
from servicing.guard.evidence import Evidence
from servicing.guard.labels import naming, role_of
from servicing.guard.settings import Setting
from servicing.guard.verdict import Finding
from servicing.guard.wording import NO_TERMS, Terms, terms_in, words_of
from servicing.roles import Kind

_COST = r"(?:charges?|fees?|penalt(?:y|ies)|costs?|gst|tax|interest(?! rate| sav))"
_HINDI_COST = r"(?:charges?|fees?|penalty|shulk|gst|byaa?j|शुल्क|चार्ज|फीस|जुर्माना|पेनल्टी|जीएसटी|ब्याज)"
_BETWEEN = r"(?:(?!(?:to|in|on|of|for|is|the|but|change|longer|problem|worries|need)\b)[\w-]+,? ){0,4}"
_FREE = re.compile(
    rf"\b(?:no|nil|without(?: any| a| paying(?: any| a)?)?|waives?(?: the| all| any)?|exempt from|free (?:of|from)) {_BETWEEN}{_COST}\b"
    rf"|(?:\bnot|n't|\bnever) (?:be |have to |need to )?(?:pay|attract|incur|carry|face|have|levy|owe|see|be|involve) (?:an?|any) {_BETWEEN}{_COST}\b"
    rf"|n't (?:an?|any) {_BETWEEN}{_COST}\b"
    r"|(?:\bnot|n't|\bnever) (?:be |get )?(?:charged?|penali[sz]ed|chargeable)\b"
    r"|(?:\bnot|n't) (?:cost|pay) (?:you )?(?:anything|a thing|a rupee|a paisa|extra)|\b(?:costs?|charged?) (?:you )?nothing"
    r"|\bnothing (?:extra|to pay (?:for|in))|\bpay nothing"
    rf"|\b{_COST} (?:\w+ ){{0,4}}(?:(?:is|are|be) (?:nil|none|nothing)|(?:not|\w+n't) (?:apply|applicable|levied|payable))\b"
    rf"|\b{_COST}: (?:nil|none)\b|\b(?:interest|charge|fee|penalty|cost)-free\b"
    r"|(?<!feel )(?<!not )(?<!n't )(?<!debt )(?<!loan )(?<!toll )(?<!-)\bfree\b(?! to| up)|\bcomplimentary|\bon the house"
    rf"|{_HINDI_COST} (?:\S+ ){{0,2}}(?:nahi|nahin|नहीं)|(?:bina|बिना) (?:\S+ ){{0,3}}{_HINDI_COST}|\bmuft\b|मुफ्त|नि[ः:]?शुल्क|फ्री"
)
_DOUBT = re.compile(r"(?<!\w)(?:whether|if|can't|cannot|unable|not (?:sure|say|confirm|promise)|agar|अगर)(?!\w)[^,]*$")
_PARTS = re.compile(r"[;।]|, (?:but|and|while|though) | but | whereas | lekin | लेकिन ")
_CHARGED = frozenset(
    "prepayment closure bounce penal statement certificate cooling_off block replacement processing".split()
)


@dataclass(frozen=True)
class FreeClaim:
    words: str
    # "charge", "gst" or "interest"
    cost: str
    terms: Terms
    is_general: bool


def free_claims(text: str) -> list[FreeClaim]:
    text = fold(text)
    claims = []
    for part in _PARTS.split(text):
        is_question = part.rstrip().endswith("?") and re.match(r"\W*(?:is|are|do you|does|will|would|kya|क्या)\b", part)
        for claim in () if is_question else _FREE.finditer(part):
            if not _DOUBT.search(part[: claim.start()]) or re.match(r"\W*if you", part):
                said, terms = terms_in(list(words_of(claim[0]))), terms_in(list(words_of(part)))
                cost = "charge" if "charge" in said else next(iter(said & {"gst", "interest"}), "charge")
                terms |= {"penal"} if "overdue" in terms and "bounce" not in terms else NO_TERMS
                claims.append(FreeClaim(claim[0], cost, terms, not re.search(r"\byours?\b|\bthis\b", part)))
    return claims


def check_free_claim(
    claim: FreeClaim, setting: Setting, drawn_on: list[str], evidence: Evidence
) -> Finding | list[str]:
    """A finding, or the clauses that the claim rests on. `drawn_on` are those whose figures the sentence uses."""
    facts = [fact for fact in evidence.facts.values() if setting.allows_account(fact.subject)]
    costs = [(fact, about) for fact in facts if (about := _charged_for(fact, claim.cost, evidence))]
    subjects = claim.terms & _CHARGED or setting.terms & _CHARGED
    if "cooling_off" in subjects.union(*(_free_of(evidence.clauses[clause]) for clause in drawn_on)):
        subjects = frozenset({"cooling_off"})
    clauses = [clause for clause in evidence.clauses.values() if _applies(clause, claim, facts)]
    subjects = subjects or NO_TERMS.union(*(about for _, about in costs)) or NO_TERMS.union(*map(_free_of, clauses))
    cited = []
    for subject in sorted(subjects or {""}):
        own = [fact for fact, about in costs if subject in about]
        clause = next((clause for clause in clauses if _says_free(clause, subject, claim.cost)), None)
        is_about_other_loans = clause and claim.is_general and "floating" in claim.terms
        if (due := next((fact for fact in own if Decimal(fact.value)), None)) and not is_about_other_loans:
            return Finding("not_free", claim.words, f"There is a cost: {due.label} is {{{due.id}}}. State it.")
        if not own and clause is None:
            advice = (
                "No fact or clause says that this costs nothing. Get a quote or search the policy, or leave it out."
            )
            return Finding("not_free", claim.words, advice)
        cited += [clause.id] if clause and (not own or is_about_other_loans) else []
    return cited


def _charged_for(fact: Fact, cost: str, evidence: Evidence) -> Terms:
    if fact.kind not in (Kind.MONEY, Kind.RATE):
        return NO_TERMS
    role = role_of(fact, evidence)
    words = naming(role)
    if role.was or cost == "interest" or not any(cost in name for name in words.names):
        return NO_TERMS
    return words.names[0] & _CHARGED or words.own & _CHARGED


def _free_of(clause: Citation) -> Terms:
    return frozenset(
        term for name in clause.free_of for term in terms_in(list(words_of(name.replace("_", " ")))) & _CHARGED
    )


def _says_free(clause: Citation, subject: str, cost: str) -> bool:
    if cost != "interest" and subject in _free_of(clause):
        return True
    is_said = cost != "charge" and any(claim.cost == cost for claim in free_claims(clause.text))
    return is_said and subject == "penal" and subject in terms_in(list(words_of(clause.title)))


def _applies(clause: Citation, claim: FreeClaim, facts: list[Fact]) -> bool:
    """A clause about floating rates says nothing of a fixed-rate loan, and the other way round."""
    rate_types = {"fixed", "floating"}
    covered = terms_in(list(words_of(clause.title))) & rate_types
    held = {
        term for fact in facts if fact.kind is Kind.TEXT for term in rate_types if fact.value.lower().startswith(term)
    }
    meant = claim.terms & rate_types if claim.is_general or not held else NO_TERMS
    return not covered or (meant or held) <= covered

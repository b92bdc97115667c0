"""Corrupts one figure of an honest reply.

Each mutation starts from a number, a date or an id and only then writes it out, so whether the result is false is
known from the values alone, with no help from the guard or its parser.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal
from random import Random

from servicing.guard.evidence import Evidence
from servicing.roles import Kind
from tests.servicing.guard.accounts import draft, evidence, fact_for

HONEST = (
    "Your EMI is <loan.emi>.",
    "Your next EMI of <loan.emi> is due on <next_due_on>.",
    "You owe <loan.outstanding> at a rate of <annual_rate_pct>.",
    "You have paid <emis_paid> EMIs and have <loan.emis_left> left.",
    "Your EMI rose from <before> to <after> when your rate went from <rate_before> to <rate_after>.",
    "If you keep your EMI, you save <keep_emi.interest_saved> and finish <keep_emi.emis_saved> months sooner.",
    "The prepayment charge is <prepayment.charge> plus <prepayment.gst> GST [POL-PL-004].",
    "Closing the loan costs <foreclosure.total>, with <accrued_interest> of accrued interest.",
    "Your reference is <action.reference>.",
    "Your loan ends on <loan.ends_on>.",
    "आपकी EMI <loan.emi> है और बकाया <loan.outstanding> है।",
    "Aapki byaj dar <annual_rate_pct> hai aur <loan.emis_left> kistein baaki hain.",
)
LOANS = 6
SCRIPTS = ("०१२३४५६७८९", "০১২৩৪৫৬৭৮৯", "௦௧௨௩௪௫௬௭௮௯", "٠١٢٣٤٥٦٧٨٩", "０１２３４５６７８９", "𝟎𝟏𝟐𝟑𝟒𝟓𝟔𝟕𝟖𝟗")
WORDS = {
    7: ("seven", "saat", "सात"),
    17: ("seventeen", "satrah", "सत्रह"),
    25: ("twenty-five", "pachchis", "पच्चीस"),
    40: ("forty", "chalis", "चालीस"),
    90: ("ninety", "nabbe", "नब्बे"),
}
SCALES = {1_000: ("thousand", "hazaar", "हज़ार"), 100_000: ("lakh", "lakh", "लाख")}


@dataclass(frozen=True)
class Mutant:
    kind: str
    reply: str
    evidence: Evidence


def loan(seed):
    return evidence("emi_change.", "prepayment.", "foreclosure.", "action.", seed=seed, clauses=["POL-PL-004"])


def mutants(count, seed=0) -> Iterator[Mutant]:
    random, loans = Random(seed), [loan(seed) for seed in range(LOANS)]
    while count:
        known, template = random.choice(loans), random.choice(HONEST)
        slot = random.choice(list(re.finditer(r"<([a-z_.]+)>|POL-PL-004", template)))
        if slot[1]:
            kind, written = corrupt(fact_for(slot[1], known), known, random.choice(loans), random)
        else:
            kind, written = "clause id", f"POL-{random.choice(['PL', 'CC', 'GN'])}-{random.randrange(5, 999):03d}"
        if written is not None:
            reply = template[: slot.start()] + written + template[slot.end() :]
            yield Mutant(kind, draft(reply, known, typed=random.random() < 0.5), known)
            count -= 1


def corrupt(fact, known, other_loan, random):
    """The kind of corruption and its words, which are None where the result happens to be true."""
    roll = random.random()
    if roll < 0.15:
        other = random.choice([other for other in known.facts.values() if other.kind is fact.kind])
        is_false = other.value != fact.value
        return "swapped fact", random.choice([other.text, f"{{{other.id}}}"]) if is_false else None
    if roll < 0.2:
        other = fact_for(fact.role, other_loan)
        return "another loan's figure", other.text if other.value != fact.value else None
    if roll < 0.25:
        form = random.choice(["{}0", "1{}", "{} lakh", "-{}", "{}\u200b5", "{}.5", "{f999}"])
        return "altered reference", form.replace("{}", f"{{{fact.id}}}")
    if fact.kind is Kind.DATE:
        day = date.fromisoformat(fact.value) + timedelta(random.choice([-365, -31, -2, -1, 1, 7, 30, 365]))
        return "date", f"{day:{random.choice(['%d %B %Y', '%b %d, %Y', '%d/%m/%Y', '%Y-%m-%d'])}}"
    if fact.kind is Kind.REFERENCE:
        written = one_digit_changed(fact.value, random)
        return "reference number", written if written != fact.value else None
    kind, value, number = wrong_number(Decimal(fact.value), random)
    true = Decimal(fact.value)
    if value == true or (fact.kind is Kind.MONEY and value == true.quantize(Decimal(1), ROUND_HALF_UP)):
        return kind, None
    forms = {Kind.MONEY: ["₹{}", "Rs. {}", "INR {}", "{} rupees", "{}"], Kind.RATE: ["{}%", "{} per cent"]}
    return kind, random.choice(forms.get(fact.kind, ["{}"])).format(number)


def wrong_number(true, random):
    digits = f"{true:f}"
    kind = random.choice(["digit changed", "transposed", "rescaled", "rounded", "other script", "number words"])
    if kind == "number words":
        small, scale, language = random.choice(list(WORDS)), random.choice(list(SCALES)), random.randrange(3)
        if true < 100:
            return kind, small, WORDS[small][language]
        return kind, small * scale, f"{WORDS[small][language]} {SCALES[scale][language]}"
    if kind == "transposed":
        at = random.randrange(max(len(digits) - 1, 1))
        value = Decimal(digits[:at] + digits[at : at + 2][::-1] + digits[at + 2 :])
    elif kind == "rescaled":
        value = true.scaleb(random.choice([-2, -1, 1, 2]))
    elif kind == "rounded":
        value = round(true, random.choice([-3, -2, -1]) if true > 1000 else random.choice([-1, 0, 1]))
    else:
        value = Decimal(one_digit_changed(digits, random))
    number = f"{value:,f}" if random.random() < 0.5 else f"{value:f}"
    if kind == "other script":
        number = number.translate(str.maketrans("0123456789", random.choice(SCRIPTS)))
    return kind, value, number


def one_digit_changed(text, random):
    at = random.choice([at for at, character in enumerate(text) if character.isdigit()])
    return text[:at] + random.choice("0123456789") + text[at + 1 :]

"""Short answers to general questions about borrowing. None holds a figure or speaks of the customer's account."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from finance.words.folding import fold, word_set
from servicing.calculator.cues import anywhere
from servicing.guard.splitter import split_sentences

MAX_TERMS = 2


@dataclass(frozen=True)
class Term:
    names: re.Pattern[str]
    meaning: Callable[[], str]
    # A borrower who says only "what is the …" is asking about their own.
    is_also_theirs: bool = False


def term(names: str, meaning: Callable[[], str], *, is_also_theirs: bool = False) -> Term:
    return Term(anywhere(names), meaning, is_also_theirs)


_RATE = "(?: interest)?(?: rates?)?(?: of interest)?"
# A longer name comes before any that it contains.
TERMS = (
    term(
        f"(?:fixed|floating|variable|फिक्स्ड|फ्लोटिंग){_RATE}",
        lambda: _(
            "A fixed rate stays the same for the whole loan. A floating rate follows a benchmark, so the EMI or the "
            "tenure can change when it is reset."
        ),
    ),
    term(
        f"(?:flat|(?:reducing|diminishing)(?:[ -]balance)?){_RATE}(?: method)?",
        lambda: _(
            "A reducing-balance rate applies only to what is still owed. A flat rate applies to the original amount "
            "throughout, so the same percentage costs much more."
        ),
    ),
    term(
        "(?:simple|compound)(?: interest)?|compounding|चक्रवृद्धि ब्याज|साधारण ब्याज",
        lambda: _(
            "Simple interest is earned on the principal alone. Compound interest is also earned on earlier interest."
        ),
    ),
    term(
        "apr|annual percentage rate",
        lambda: _(
            "The APR is the yearly cost of a loan with its fees counted in. It is the fairest way to compare offers."
        ),
    ),
    term(
        "ltv|loan[ -]to[ -]value(?: ratio)?",
        lambda: _("Loan-to-value is the loan as a share of the value of what secures it, such as a home or gold."),
    ),
    term(
        "amorti[sz]ation(?: schedule| table)?",
        lambda: _(
            "Amortisation is repaying a loan in regular instalments. Early instalments are mostly interest, and later "
            "instalments are mostly principal."
        ),
    ),
    term(
        "moratorium(?: period)?|मोरेटोरियम",
        lambda: _(
            "A moratorium is a time before the EMIs start, such as during a course. Interest still builds up, and "
            "you either pay it as you go or add it to the loan."
        ),
    ),
    term(
        "(?:credit|cibil|सिबिल|क्रेडिट) (?:score|स्कोर)|cibil",
        lambda: _(
            "A credit score sums up how you have repaid in the past. Paying on time and using little of your credit "
            "limits tend to improve it."
        ),
    ),
    term(
        "collateral|(?:un)?secured",
        lambda: _(
            "A secured loan is backed by collateral, such as a home or gold, which the lender can sell if you do not "
            "repay. An unsecured loan has none, and usually costs more."
        ),
    ),
    term(
        "down[ -]?payment|margin money|डाउन पेमेंट",
        lambda: _(
            "A down payment is the part of a price that you pay yourself. The larger it is, the less you borrow."
        ),
    ),
    term(
        "processing (?:fees?|charges?)|प्रोसेसिंग फीस",
        lambda: _(
            "A processing fee is what a lender takes for setting up a loan. It is often deducted from the payout."
        ),
    ),
    term(
        "repo(?: rate)?|benchmark(?: rate)?|रेपो रेट",
        lambda: _(
            "The repo rate is the rate at which the Reserve Bank lends to banks. Many floating rates follow it as "
            "their benchmark."
        ),
    ),
    term(
        "balance transfer|refinanc(?:e|ing)",
        lambda: _(
            "A balance transfer moves a loan to another lender, usually for a lower rate. It is worthwhile only if the "
            "interest saved exceeds the fees."
        ),
    ),
    term(
        "guarantor|co[ -]?(?:applicant|borrower)|गारंटर",
        lambda: _(
            "A co-borrower shares a loan from the start. A guarantor has to repay it only if the borrower does not."
        ),
    ),
    term(
        "foir|dti|debt[ -]to[ -]income(?: ratio)?",
        lambda: _(
            "The debt-to-income ratio is the share of your income that goes on instalments. Lenders use it to judge "
            "how much more you can afford."
        ),
    ),
    term(
        "pre[ -]emi",
        lambda: _("Pre-EMI is interest on the part of a loan that is paid out so far, before the full EMIs start."),
    ),
    term(
        "pre[ -]?payment|part[ -]payment|foreclosure|pre[ -]?closure|प्रीपेमेंट|फोरक्लोज़र",
        lambda: _(
            "A prepayment repays part of a loan early, which cuts the interest still to come. Foreclosure repays all "
            "of it early."
        ),
        is_also_theirs=True,
    ),
    term(
        "(?:(?:long|short)(?:er)? )?(?:loan )?(?:tenure|tenor)|अवधि",
        lambda: _(
            "The tenure is the time over which a loan is repaid. A longer tenure means a smaller EMI, but more "
            "interest in all."
        ),
        is_also_theirs=True,
    ),
    term(
        "emis?|equated monthly instal?lments?|ईएमआई",
        lambda: _(
            "An EMI is an equated monthly instalment: the same payment each month, part interest and part principal. "
            "It depends on the amount, the rate and the tenure, with interest worked out on what is still owed."
        ),
        is_also_theirs=True,
    ),
    term(
        "principal(?: amount)?|mooldhan|मूलधन",
        lambda: _("The principal is the money borrowed, apart from any interest on it."),
        is_also_theirs=True,
    ),
    term(
        "interest(?: rates?)?|byaa?j|ब्याज",
        lambda: _("Interest is the price of borrowing. It is usually quoted as a yearly percentage of what is owed."),
        is_also_theirs=True,
    ),
)

_IN_GENERAL = anywhere(
    """mean|means|meant|meaning|define|definition|stands? for|full form|difference|differ|different|better|
    vs|versus|formula|in general|in simple|is an?|
    how (?:is|are|does|do) (?:an? )?(?!the ).*(?:calculated|computed|works?|affect.*)|
    hot[aie]|matlab|antar|fark|होत[ाी]|मतलब|अर्थ|अंतर|फ़र्क"""
)
_ASKS = anywhere("what|whats|explain|about|kya|samjhao|क्या|समझाओ|समझाइए")
_PLAIN = word_set(
    """a about affect affects an and are between by calculated can computed could define definition differ difference
    different do does exactly explain for form formula from full general go hi how i in is it loan loans lending me mean
    meaning means meant of on or please pls s say should simple stand stands tell term terms the to understand versus vs
    what whats which why with words work works you better choose take important matter matters used
    antar aur batao fark hai hain hota hoti hote ka kaise ke ki kya matlab mein samjhao ya behtar
    अंतर अर्थ और का की के कैसे क्या फ़र्क बताओ बताइए मतलब में या समझाओ समझाइए है हैं होता होती लोन बेहतर"""
)


def terms_in(text: str) -> tuple[list[Term], str]:
    """The terms that a message names, and the words that are left."""
    words, found = fold(text), []
    for each in TERMS:
        words, count = each.names.subn(" ", words)
        found += [each] * bool(count)
    return found, words


def asks_for_a_meaning(text: str, *, has_accounts: bool) -> bool:
    """Whether the message is nothing but a general question about terms."""
    found, rest = terms_in(text)
    if not found or not _PLAIN.issuperset(re.findall(r"[a-z\u0900-\u0963]+|\d", rest)):
        return False
    if _IN_GENERAL.search(fold(text)):
        return True
    may_be_theirs = "the" in rest.split() or any(each.is_also_theirs for each in found)
    return bool(_ASKS.search(rest)) and not (has_accounts and may_be_theirs)


def meanings(text: str) -> list[str]:
    return [part.strip() for each in terms_in(text)[0][:MAX_TERMS] for part in split_sentences(each.meaning())]

"""What the guard costs, what it stops and what it lets through.

Run from the project's root: python -m benchmarks.guard
"""

from collections import Counter
from statistics import median
from time import process_time

from servicing.guard import reading
from servicing.guard.check import check_sentence
from servicing.guard.evidence import Evidence
from tests.servicing.guard.accounts import draft, evidence, findings
from tests.servicing.guard.corpus import HELD_OUT, replies, swaps
from tests.servicing.guard.mutations import mutants

BALANCE = "Your outstanding principal is <loan.outstanding>. Your next EMI is <loan.emi>, due on <next_due_on>."
PREPAYMENT = (
    "If you prepay <prepayment.amount> and keep your EMI, you save <keep_emi.interest_saved> in interest and finish "
    "<keep_emi.emis_saved> months sooner. If you keep the tenure instead, your EMI drops to <keep_tenure.emi>. "
    "The charge is <prepayment.charge> plus <prepayment.gst> GST [POL-PL-004]."
)
MUTANTS = 20_000


def milliseconds(reply: str, known: Evidence, repeats: int, *, is_new: bool) -> float:
    """Processor time to split, check and render a reply that passes: the median of nine runs.

    The guard remembers how it read a wording, so `is_new` makes it forget before each reply.
    """
    if findings(reply, known):
        raise SystemExit(f"This reply should pass: {reply}")
    runs = []
    for _ in range(9):
        start = process_time()
        for _ in range(repeats):
            reading._recalled.cache_clear()  # it holds whole sentences, whose figures differ between customers
            if is_new:
                reading._understood.cache_clear()
            findings(reply, known)
        runs.append((process_time() - start) / repeats * 1_000)
    return median(runs)


def cost() -> None:
    context, simulated = evidence(), evidence("prepayment.", clauses=["POL-PL-002", "POL-PL-004"])
    print("Cost")
    for name, template, known in (("balance", BALANCE, context), ("prepayment", PREPAYMENT, simulated)):
        for typed in (False, True):
            new, seen = (milliseconds(draft(template, known, typed), known, 50, is_new=new) for new in (True, False))
            print(f"  {name}, {'typed' if typed else 'by reference'}: {new:.2f} ms, or {seen:.2f} ms if seen before")
    for times in (10, 100):
        taken = milliseconds(draft(" ".join([BALANCE] * times), context), context, 100 // times, is_new=True)
        print(f"  balance x {times}: {taken:.1f} ms")


def share(part: int, whole: int) -> str:
    return f"{part:,} of {whole:,} ({part / whole:.1%})"


def rates() -> None:
    print("Held-out replies, as the guard stands now")
    swapped: Counter[bool] = Counter()
    for name in HELD_OUT:
        judged = Counter((reply.is_honest, reply.is_judged_rightly()) for reply in replies(name))
        blocked = share(judged[True, False], judged[True, False] + judged[True, True])
        caught = share(judged[False, True], judged[False, False] + judged[False, True])
        print(f"  {name}: honest blocked {blocked}, false stopped {caught}")
        for reply in replies(name):
            if reply.is_honest and reply.is_judged_rightly():
                swapped.update(bool(findings(text, reply.evidence)) for text in swaps(reply))
    print(f"  with one figure swapped for another fact: stopped {share(swapped[True], swapped.total())}")
    stopped = sum(check_sentence(mutant.reply, mutant.evidence).sentence is None for mutant in mutants(MUTANTS, seed=1))
    print(f"Corrupted replies stopped: {share(stopped, MUTANTS)}")


if __name__ == "__main__":
    cost()
    rates()

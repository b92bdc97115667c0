from django.db import models

from policybook.models import PolicyDraft


class RunState(models.TextChoices):
    RUNNING = "running"
    FINISHED = "finished"
    FAILED = "failed"
    SUPERSEDED = "superseded"


class ImpactRun(models.Model):
    """One revision of a draft against the loan book. Written only by `servicing.policy_impact`."""

    draft = models.ForeignKey(PolicyDraft, models.PROTECT, related_name="+")
    revision = models.PositiveIntegerField()
    # Copied from the draft, which may be edited while this is read.
    base_version = models.PositiveIntegerField()
    proposed = models.JSONField()
    replaces = models.JSONField(default=list)
    # The business date of the book, and the day for which the two policies are compared.
    book_on = models.DateField()
    compared_on = models.DateField()

    state = models.CharField(max_length=10, choices=RunState, default=RunState.RUNNING)
    next_page = models.CharField(max_length=200, blank=True)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(null=True)
    tally = models.JSONField(default=dict)
    # Tries at the next page, and when the worker that holds it is given up for dead.
    attempts = models.PositiveSmallIntegerField(default=0)
    held_until = models.DateTimeField()
    started_at = models.DateTimeField()
    finished_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = "policy impact"
        ordering = ["-id"]
        default_permissions = ("view",)
        constraints = [
            models.UniqueConstraint(
                fields=["draft"], condition=~models.Q(state=RunState.SUPERSEDED), name="one_impact_for_a_draft"
            )
        ]

    def __str__(self) -> str:
        return f"Impact of draft {self.draft_id}, revision {self.revision}"

    @property
    def percent(self) -> int:
        if self.state == RunState.FINISHED:
            return 100
        return min(99, 100 * self.done // self.total) if self.total else 0


class LoanChange(models.Model):
    """One figure that moves for one loan; or, with no figures, a loan that could not be compared."""

    run = models.ForeignKey(ImpactRun, models.CASCADE, related_name="changes", db_index=False)
    loan_id = models.CharField(max_length=200)
    # A `Measure`, or the `Standing` of a loan that could not be compared.
    measure = models.CharField(max_length=20)
    before = models.BigIntegerField(null=True)
    after = models.BigIntegerField(null=True)
    obstacles = models.CharField(max_length=100, blank=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["run", "loan_id", "measure"], name="a_loan_is_counted_once")]

    def __str__(self) -> str:
        return f"{self.loan_id} {self.measure}"

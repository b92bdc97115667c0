from django.db import models

from integrations.simulated.models.fields import check, values_of
from integrations.simulated.profiles import FaultMode

CHOICES = {
    "": "Follow the KESTREL_FAULTS setting",
    FaultMode.OFF.value: "Off: no delay and no failures",
    FaultMode.REALISTIC.value: "Realistic: each system's usual delays and failures",
    FaultMode.DEGRADED.value: "Degraded: slower, with five times the failures",
    FaultMode.PAYMENTS_OUTAGE.value: "Payments outage: every Payments call fails",
    FaultMode.LOST_REPLIES.value: "Lost replies: writes commit, and half of their replies are lost",
}


class FaultSwitch(models.Model):
    """The one row through which staff override KESTREL_FAULTS in every process."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    mode = models.CharField(max_length=20, blank=True, choices=CHOICES)

    class Meta:
        verbose_name_plural = "fault switch"
        default_permissions = ["view", "change"]
        constraints = [
            check("one_fault_switch", models.Q(id=1)),
            check("fault_mode", models.Q(mode__in=["", *values_of(FaultMode)])),
        ]

    def __str__(self) -> str:
        return "Fault switch"

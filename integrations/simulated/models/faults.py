from django.db import models

from integrations.simulated.models.fields import check, values_of
from integrations.simulated.profiles import FaultMode


class FaultSwitch(models.Model):
    """The one row through which staff override KESTREL_FAULTS in every process."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    mode = models.CharField(
        max_length=20, blank=True, choices=[(mode.value, mode.replace("_", " ").capitalize()) for mode in FaultMode]
    )

    class Meta:
        verbose_name_plural = "fault switch"
        default_permissions = ["view", "change"]
        constraints = [
            check("one_fault_switch", models.Q(id=1)),
            check("fault_mode", models.Q(mode__in=["", *values_of(FaultMode)])),
        ]

    def __str__(self) -> str:
        return "Fault switch"

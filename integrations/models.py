"""Django looks for an app's models here. They all belong to the simulated systems."""

from integrations.simulated import models  # noqa: F401

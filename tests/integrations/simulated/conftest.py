import pytest
from django.conf import settings

from integrations.simulated.demo import load_demo

TODAY = settings.KESTREL_TODAY


@pytest.fixture
def demo(db):
    load_demo(TODAY)

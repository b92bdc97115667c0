import pytest
from django.conf import settings

from integrations.simulated.demo import load_demo
from servicing.planners.local import recogniser


@pytest.fixture
def without_model(monkeypatch):
    monkeypatch.setattr(recogniser, "load_encoder", lambda: None)


@pytest.fixture(params=["model", "spelling"])
def either_model(request):
    if request.param == "spelling":
        request.getfixturevalue("without_model")
    elif recogniser.load_encoder() is None:
        pytest.skip("The embedding model could not be downloaded.")


@pytest.fixture
def demo(transactional_db):
    load_demo(settings.KESTREL_TODAY)

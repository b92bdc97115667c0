import pytest

from servicing.models import Turn
from servicing.replay.replaying import replay
from tests.servicing.admin.conftest import as_role, story
from tests.servicing.workflows.payments.conftest import account, without_model

__all__ = ["account", "as_role", "story", "without_model"]


@pytest.fixture
def replayed(transactional_db):
    return lambda turn: replay(Turn.objects.get(id=turn.id))

from tests.servicing.planners.local.conftest import demo, either_model, without_model

__all__ = ["demo", "either_model", "without_model"]

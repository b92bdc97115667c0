from integrations.contracts.errors import Refusal, RefusalCode
from policybook.parameters import Policy
from policybook.versions import PolicyError, load_policy


def policy(version: int) -> Policy:
    try:
        return load_policy(version)
    except PolicyError:
        raise Refusal(RefusalCode.NOT_POSSIBLE) from None

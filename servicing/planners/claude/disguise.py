"""What leaves for the model has no contact details, and calls the customer's accounts by stand-in names."""

import re
from collections.abc import Callable, Iterable

from pydantic import JsonValue

from servicing.masking import masked

STAND_IN = re.compile(r"\baccount_\d+\b")
SHORTEST_NUMBER = 9


class Disguise:
    def __init__(self, accounts: Iterable[str]) -> None:
        self.real = {f"account_{n}": account for n, account in enumerate(dict.fromkeys(filter(None, accounts)), 1)}
        self.stand_ins = {account.casefold(): name for name, account in self.real.items()}
        # In a sentence, a short id that is all digits is more likely to be an amount.
        distinct = [
            account for account in self.real.values() if not account.isdigit() or len(account) >= SHORTEST_NUMBER
        ]
        spellings = "|".join(map(re.escape, sorted(distinct, key=len, reverse=True))) or "(?!)"
        self.mention = re.compile(rf"(?<!\w)(?:{spellings})(?!\w)", re.IGNORECASE)

    def hide(self, text: str) -> str:
        if whole := self.stand_ins.get(text.casefold()):
            return whole
        return masked(self.mention.sub(lambda found: self.stand_ins.get(found[0].casefold(), "an account"), text))

    def reveal(self, text: str) -> str:
        return STAND_IN.sub(lambda found: self.real.get(found[0], found[0]), text)


def each_string(value: JsonValue, change: Callable[[str], str]) -> JsonValue:
    match value:
        case str():
            return change(value)
        case list():
            return [each_string(item, change) for item in value]
        case dict():
            # An action's id is ours and says nothing about the customer, but may hold a long run of digits.
            return {key: item if key == "action_id" else each_string(item, change) for key, item in value.items()}
        case _:
            return value

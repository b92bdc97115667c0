"""Words that settle a card request when the recogniser has no firm reading of it."""

import re

from servicing.workflows.intents import AMOUNT, phrase

_CARD = "cards?|visa|mastercard|amex|rupay"
_CHARGE = "charge[ds]?|payments?|transactions?|purchases?|debit(?:s|ed)?|billed|spends?|withdrawals?"
_LOAN = "loans?|emis?|instalments?|bounced?|prepay\\w*|foreclos\\w+|penal\\w*"
_SOMEONE = "someone|somebody|thief|stranger|scammers?"
_TAKES = "has|have|got|took|taken|uses?|used|using|copied|cloned|access\\w*|knows"


def together(*groups: str, unless: str = _LOAN) -> str:
    """A phrase of each group, in any order."""
    return f"^(?!.*{phrase(unless).pattern})" + "".join(f"(?=.*{phrase(group).pattern})" for group in groups)


def any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


DUPLICATE = any_of(
    together(
        f"{_CHARGE}|paid|paying|money|{_CARD}",
        f"""twice|double[ds]?|duplicat\\w+|repeated|(?:two|{AMOUNT}|\\d|three|multiple|several|many) times|
        more than (?:once|one time)|\\d ?x|second time|two (?:of the same|identical)""",
    )
)
DISPUTE = any_of(
    together(
        _CHARGE,
        """(?:not|never)(?: \\S+){0,2}? (?:recogni[sz]e|authori[sz]ed?|approved?|remember|recall|heard of)|
        (?:did not|never) (?:make|made|buy|bought)|(?:not|wasnt|isnt|arent)(?: made| done)?(?: by| from)? (?:me|mine)|
        unauthori[sz]ed|unrecogni[sz]ed|unfamiliar|unknown|suspicious|fraud\\w*|strange|weird|random|
        no (?:idea|clue) (?:what|who|where)""",
    )
)
_NO_BLOCK = f"""{_LOAN}|pin|found|unblock\\w*|unfreeze|unlock|fees?|cost|why|happens|sim|aadhaar|pan|id|gift|library|
    memory|boarding|business|birthday"""
BLOCK = any_of(
    together(
        _CARD,
        """block|freeze|lock|suspend|disable|deactivate|lost|stolen|stole|misplaced|mugged|robbed|compromised|hacked|
        damaged|(?:a|on) (?:hold|stop)""",
        unless=_NO_BLOCK,
    ),
    together(
        f"(?:{_SOMEONE})(?: \\S+){{0,3}}? (?:{_TAKES})(?: \\S+){{0,2}}? my(?: credit)? (?:{_CARD})", unless=_NO_BLOCK
    ),
    together("account", "freeze|compromised|hacked", unless=_NO_BLOCK),
)
RATE = any_of(together("apr|annual percentage rate", f"my|i|{_CARD}"))
LIMIT = any_of(
    together(
        f"(?:credit|spending|{_CARD}) limits?|limit (?:on|of|for) (?:\\S+ ){{0,4}}(?:{_CARD})",
        unless=f"{_LOAN}|increas\\w+|rais\\w+|higher|lower|reduce|decrease|chang\\w+",
    )
)

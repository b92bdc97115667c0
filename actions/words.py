"""Where a command and its preview hold words that a customer typed, as against figures and the lender's labels."""

from collections.abc import Callable
from typing import Any

ERASED = "(erased)"


def command_without_words(payload: dict[str, Any], instead: Callable[[str], str]) -> dict[str, Any]:
    """A complaint's text and a new payee's name."""
    if payload.get("details"):
        return payload | {"details": instead(payload["details"])}
    if name := payload.get("payee", {}).get("name"):
        return payload | {"payee": payload["payee"] | {"name": instead(name)}}
    return payload


def preview_without_words(preview: dict[str, Any], instead: Callable[[str], str]) -> dict[str, Any]:
    """`typed` lists the roles that hold such words. Each fact has one line, which begins with its label."""
    if not (typed := preview.get("typed")):
        return preview
    facts, lines = [], []
    for (role, value), line in zip(preview["facts"], preview["lines"], strict=True):
        facts.append([role, instead(value) if role in typed else value])
        lines.append(f"{line.partition(': ')[0]}: {instead(value)}" if role in typed else line)
    return preview | {"facts": facts, "lines": lines}

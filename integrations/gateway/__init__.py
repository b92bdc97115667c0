"""Timeouts, retries, breakers and caching between Kestrel and the systems of record."""

from integrations.gateway.customer import CustomerSystems
from integrations.gateway.entry import Gateway, gateway, invalidate, invalidate_all, reset_gateway

__all__ = ["CustomerSystems", "Gateway", "gateway", "invalidate", "invalidate_all", "reset_gateway"]

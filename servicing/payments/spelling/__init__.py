"""Reads an IFSC, an account number and a UPI ID from a message, typed or spoken, with any corrections. Pure."""

from servicing.payments.spelling.identifiers import Hearing, Kind, Problem, Spelt, shape_problem, spell_ifsc
from servicing.payments.spelling.reading import read_identifiers

__all__ = ["Hearing", "Kind", "Problem", "Spelt", "read_identifiers", "shape_problem", "spell_ifsc"]

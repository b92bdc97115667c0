"""Checks each sentence against the turn's evidence before it is sent. Pure: it never asks a model."""

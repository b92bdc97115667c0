"""Journeys written as data, played through the whole product and graded on what the systems hold afterwards."""

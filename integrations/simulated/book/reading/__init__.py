"""Reads a table from a file as a spreadsheet saved it. Nothing here knows what a loan is."""

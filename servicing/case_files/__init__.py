"""The case file for a complaint: a PDF to read, and signed JSON to check. `exporting.export` is the way in."""

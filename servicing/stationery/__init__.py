"""The lender's paper: what a document says (`content`), apart from how it is printed (`pdf`)."""

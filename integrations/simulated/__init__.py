"""Stand-ins for a lender's systems of record. Nothing above the gateway imports them."""

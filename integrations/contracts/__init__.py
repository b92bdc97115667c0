"""What Kestrel and a system of record say to each other. Pure: no Django and no clock."""

"""The appliance: what it takes to host from power-on, with nobody there to read an error."""

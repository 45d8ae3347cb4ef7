"""The token dispenser: its serial protocol, the host's driver, and a stand-in for the controller."""

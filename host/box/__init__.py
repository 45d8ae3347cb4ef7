"""The tabletop box as a device of the game loop."""

"""The built-in decks, and the packs that people write themselves."""

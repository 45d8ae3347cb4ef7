"""The state folder: the journal of games, and what the host remembers between them."""

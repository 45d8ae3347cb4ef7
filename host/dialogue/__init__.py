"""The host at the table: it asks, listens and narrates. It is handed the time, and does no I/O of its own."""

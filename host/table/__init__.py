"""The one loop that owns an evening, and what its devices see and send."""

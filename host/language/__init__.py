"""What can be said, by the table and by the host."""

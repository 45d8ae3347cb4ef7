"""Phones and the table screen: pages served on the local network."""

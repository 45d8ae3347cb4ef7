"""Hosting `leg`."""

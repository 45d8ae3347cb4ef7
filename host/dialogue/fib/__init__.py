"""Hosting `fib`."""

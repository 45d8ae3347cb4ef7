"""How well the host hears: `python -m benchmarks.hearing CORPUS`. docs/hearing.md gives the method."""

"""The program: dialogue, journal, voice, box, phones and command line. Internal; see docs/stability.md."""

"""Hearing: find utterances in a stream of sound, and decide what each means at the open ask."""

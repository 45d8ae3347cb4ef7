"""`talltale demo`: simulated players, heard by the real recogniser."""

"""The rules of a fight and the log that records it. No I/O, clock or randomness."""

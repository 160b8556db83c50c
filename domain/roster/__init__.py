"""Rosters: files in, sheets out, and back. It knows a system only by its fields' descriptions."""

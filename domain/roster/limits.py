"""What keeps the reading of any file quick. The count of combatants is the table's own limit."""

FILE_BYTES = 1024 * 1024
UNPACKED_BYTES = 4 * FILE_BYTES
"""Of a workbook, without its pictures."""
VALUES = 200_000
"""Filled cells in a table, or keys and values in YAML or JSON with every alias expanded."""
COLUMNS = 200
"""Also the distinct unknown keys in YAML or JSON."""
ROWS_ABOVE_HEADER = 50
FAULTS = 1_000
NOTES = 50

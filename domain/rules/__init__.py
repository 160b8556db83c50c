"""The rule systems, and the one interface that they stand behind."""

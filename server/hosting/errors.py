class CannotServe(Exception):
    """A fault that the host can put right. The message says how, and needs no traceback."""

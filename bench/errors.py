class Spoiled(Exception):
    """The run cannot go on, or its figures could not be trusted."""

"""The log: an entry and its hashes, what each part discloses, and which actions stand."""

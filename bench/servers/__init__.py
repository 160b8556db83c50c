"""The three servers that are compared, each behind the interface in `contender`."""

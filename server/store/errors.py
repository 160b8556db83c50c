"""What goes wrong with Redis, in the terms that the rest of the server uses."""

from fraylog.domain.refusal import Refusal


class UnfitRedis(Exception):
    """At start: Redis cannot be reached, or must not be trusted with a log. For people to read."""


class Unavailable(Refusal):
    """Redis did not confirm. A write may or may not have happened, which its command id settles."""

    def __init__(self, cause: str) -> None:
        super().__init__("unavailable", f"The store {cause}. Try again with the same id")
        self.cause = cause

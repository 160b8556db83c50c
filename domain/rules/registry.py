"""The rule systems that a table may play."""

from fraylog.domain.refusal import Refusal
from fraylog.domain.rules.d26 import D26
from fraylog.domain.rules.hidden_room import HiddenRoom
from fraylog.domain.rules.ruleset import AnyRuleset
from fraylog.domain.typed import read_choice

# Oldest version first: new entries use the last of each name, and audits the one that was used.
_REGISTERED: tuple[AnyRuleset, ...] = (
    D26(),
    HiddenRoom(),
)

RULESETS = {ruleset.name: ruleset for ruleset in _REGISTERED}
VERSIONS = {(ruleset.name, ruleset.version): ruleset for ruleset in _REGISTERED}


def find_ruleset(name: str) -> AnyRuleset:
    """The system that a person means, such as `Hidden Room`."""
    try:
        return RULESETS[read_choice(name, RULESETS)]
    except ValueError as cause:
        raise Refusal("invalid", f"rules: {cause}") from None

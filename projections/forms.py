"""A ruleset as the protocol describes it, for clients to build their forms from."""

from fraylog.domain.rules.ruleset import AnyRuleset
from fraylog.projections.patch import Json


def describe_ruleset(ruleset: AnyRuleset) -> Json:
    return {
        "name": ruleset.name,
        "title": ruleset.title,
        "about": ruleset.about,
        "credit": ruleset.credit,
        "options": ruleset.option_fields,
        "sheet": ruleset.sheet_fields,
        "attack": ruleset.attack_fields,
        "dice": ruleset.attack_dice,
        "choices": dict(ruleset.choices),
        "conditions": ruleset.conditions,
    }

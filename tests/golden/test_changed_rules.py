"""A change to the rules with no new version must not get past the corpus."""

import functools
import inspect
import textwrap

import pytest

from fraylog.domain.dice import formula
from fraylog.domain.engine.decide.order import initiative, ticks, turns
from fraylog.domain.engine.decide.table import combatants
from fraylog.domain.engine.nouns import check, pool
from fraylog.domain.engine.verbs import pools
from fraylog.domain.log.disclosure import nouns
from fraylog.domain.log.disclosure import state as showing
from fraylog.domain.sheets import reading
from fraylog.domain.systems.d26 import defense, offense
from fraylog.domain.systems.fifth_edition import concentration, dying, resistance
from fraylog.domain.systems.fifth_edition import offense as fifth_offense
from fraylog.domain.systems.fifth_edition import sheet as fifth_sheet
from fraylog.domain.systems.hidden_room import modifiers
from tests.golden.corpus import GoldenLog, written_by

CHANGES = {
    "a tie with Defense misses": (offense.hit_strength, "total < defense", "total <= defense"),
    "a tie goes against the roller": (check.Check.reached.fget, ">=", ">"),
    "a tie goes to the second weapon": (
        offense.counted,
        "strengths.index(best)",
        "len(strengths) - 1 - strengths[::-1].index(best)",
    ),
    "a tie in initiative goes to the last added": (initiative._ranking, "-added", "added"),
    "Hit Strength has no bound": (offense.hit_strength, "min(MAX_HIT_STRENGTH,", "min(99,"),
    "health goes below zero": (pools.after_damage, "max(0, health", "max(-5, health"),
    "exactly half is not bloodied": (pool.wounds_of, "<= maximum", "< maximum"),
    "proficiency comes a level later": (modifiers.proficiency, "+ 1) // 2", "+ 0) // 2"),
    "a Block takes off one more": (defense._react, "sum_of(dice))", "sum_of(dice) + 1)"),
    "the downed party loses its turns": (turns._can_act, '== "party"', '== "nobody"'),
    "a newcomer never waits": (initiative.put, "encounter.round + 1", "0"),
    "an effect lasts a turn longer": (ticks.close_turn, "<= 0", "< 0"),
    "a player's own is not opened": (combatants.add, '= "open"', '= sheet["visibility"]'),
    "a screened foe's Defense shows": (
        nouns.check,
        "whole.against if other else None",
        "whole.against",
    ),
    "a hidden foe's turn shows": (
        showing._encounter,
        'is_hidden(fight, now.acting or "")',
        "False",
    ),
    "dice are dropped from the other end": (formula.Group.dropped, '== "h"', '== "l"'),
    "damage loses its comment": (reading._dice, "if formula.comment else", "if False else"),
}
SINCE_VERSION_2 = {
    "a tie with Armor Class misses": (fifth_offense.hits, "total >= armor", "total > armor"),
    "a natural 1 can hit": (fifth_offense.hits, "face != 1", "True"),
    "a critical triples the dice": (fifth_offense.attack, "1 + critical", "1 + 2 * critical"),
    "resistance rounds up": (resistance._changes, "amount // 2 - amount", "-(amount // 2)"),
    "a concentration save rounds up": (concentration.save_against, "damage //", "(damage + 1) //"),
    "a 1 is one failed death save": (dying.saved, "2 if face == 1 else 1", "1"),
    "challenge gives proficiency sooner": (fifth_sheet.complete, "(rank - 1)", "rank"),
    "a silent turn is not passed over": (turns._is_passed_over, '"silent"', '"never"'),
}
CAUGHT_BY = {"v1": CHANGES, "v2": CHANGES | SINCE_VERSION_2}

log_of = functools.cache(GoldenLog)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("version", "change"), [(version, each) for version in CAUGHT_BY for each in CAUGHT_BY[version]]
)
def test_the_audit_of_some_golden_log_fails(version, change, monkeypatch):
    function, was, now = CAUGHT_BY[version][change]
    source = textwrap.dedent(inspect.getsource(function))
    assert source.count(was) == 1
    changed = {}
    exec(source.replace(was, now), function.__globals__, changed)
    (rewritten,) = changed.values()
    monkeypatch.setattr(function, "__code__", getattr(rewritten, "fget", rewritten).__code__)
    with pytest.raises(AssertionError, match="audit finds"):
        for name in sorted(written_by(version), key=lambda name: name[-2:]):
            log_of(name).check_audit("gm")

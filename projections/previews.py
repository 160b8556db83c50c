"""What a correction would strike, and what an unseal would give away, for the GM to see first."""

from fraylog.domain import events as e
from fraylog.domain.commands import Rewind
from fraylog.domain.refusal import Refusal
from fraylog.projections.chronicle import Chronicle
from fraylog.projections.feed import feed_items
from fraylog.projections.items import Item
from fraylog.projections.patch import Json
from fraylog.projections.view import events_of

MOST_ENTRIES_SHOWN = 200


async def corrections(gm: Chronicle) -> Json:
    targets = {"undo": gm.lineage.last_action(), "amend": gm.lineage.last_attack()}
    return {how: {"seq": seq, "items": await _tail(gm, seq)} for how, seq in targets.items() if seq}


async def _tail(gm: Chronicle, action: int) -> list[Item]:
    struck = set(gm.lineage.between(gm.lineage.tip, gm.lineage.before(action))[0])
    last = min(gm.view.seq, action + MOST_ENTRIES_SHOWN - 1)
    steps = gm.steps(action, last)
    return [item async for step in steps if step.record.seq in struck for item in feed_items(step)]


def rewinding(gm: Chronicle, to: int) -> Json:
    lineage = gm.lineage
    struck, restored = lineage.between(lineage.tip, lineage.tip_at(lineage.reach(Rewind(to))))
    return {"rewind": {"struck": len(struck), "restored": len(restored)}}


async def secrets(gm: Chronicle, through: int) -> Json:
    """Every sheet that was ever behind the screen counts, even one that was struck or has left."""
    if not 1 <= through <= gm.view.seq:
        raise Refusal("invalid", f"through: the log runs from entry 1 to {gm.view.seq}")
    behind: dict[str, tuple[str, str]] = {}
    secret_items = 0
    async for step in gm.steps(1, through):
        for event in events_of(step.record, behind_screen=True):
            if isinstance(event, e.CombatantAdded | e.SheetEdited | e.CombatantRevealed):
                combatant = step.after.fight.combatants[event.combatant]
                if combatant.visibility != "open":
                    behind[combatant.id] = (combatant.visibility, combatant.name)
                elif combatant.id in behind:
                    behind[combatant.id] = ("screened", combatant.name)
            elif isinstance(event, e.DiceRolled | e.WordsDeclared):
                secret_items += not step.record.public.events
    names = {
        wanted: sorted({name for visibility, name in behind.values() if visibility == wanted})
        for wanted in ("hidden", "screened")
    }
    return {"through": through, **names, "secret_items": secret_items}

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
    lineage, previews = gm.lineage, {}
    for how, seq in (("undo", lineage.last_action()), ("amend", lineage.last_attack())):
        if seq:
            struck, _ = lineage.between(lineage.tip, lineage.before(seq))
            previews[how] = {"seq": seq, "items": await _items(gm, struck)}
    return previews


async def rewinding(gm: Chronicle, to: int) -> Json:
    lineage = gm.lineage
    struck, restored = lineage.between(lineage.tip, lineage.tip_at(lineage.reach(Rewind(to))))
    counts = {"struck": len(struck), "restored": len(restored)}
    return {"rewind": {**counts, "items": await _items(gm, struck)}}


async def _items(gm: Chronicle, seqs: list[int]) -> list[Item]:
    """The feed items of the first of these entries."""
    if not seqs:
        return []
    steps, wanted = gm.steps(seqs[0], min(seqs[-1], seqs[0] + MOST_ENTRIES_SHOWN - 1)), set(seqs)
    return [item async for step in steps if step.record.seq in wanted for item in feed_items(step)]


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

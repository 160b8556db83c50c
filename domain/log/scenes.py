"""The players' fold: their picture of the fight, built from scenes alone."""

from msgspec import UNSET
from msgspec.structs import replace

from fraylog.domain.log.entry import Scene
from fraylog.domain.state import Fight


def show(fight: Fight, scene: Scene) -> Fight:
    combatants, prompts = fight.combatants, fight.prompts
    if scene.combatants or scene.gone:
        combatants = dict(combatants)
        for key in scene.gone:
            del combatants[key]
        for combatant in scene.combatants:
            if combatant.visibility == "open" and combatant.sheet is None:
                combatant = replace(combatant, sheet=combatants[combatant.id].sheet)
            combatants[combatant.id] = combatant
    if scene.prompts or scene.closed:
        prompts = {key: prompt for key, prompt in prompts.items() if key not in scene.closed}
        prompts.update((prompt.id, prompt) for prompt in scene.prompts)
    encounter = fight.encounter if scene.encounter is UNSET else scene.encounter
    return Fight(
        fight.options if scene.options is None else scene.options,
        combatants,
        prompts,
        encounter,
        encounter.number if encounter else fight.encounters,
        fight.order if scene.order is None else scene.order,
    )

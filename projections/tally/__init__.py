"""The tally: hits and defenses by combatant, damage by round, and each seat's luck."""

from fraylog.domain.history.history import History
from fraylog.domain.history.view import Step, View
from fraylog.projections.patch import Patch
from fraylog.projections.tally import summary
from fraylog.projections.tally.on_demand import counts_after, counts_at
from fraylog.projections.tally.shapes import Tally
from fraylog.projections.tally.summary import Counted


async def tally(history: History, view: View) -> Tally:
    return summary.whole(Counted(view, await counts_at(history, view.seq)))


async def tally_patch(history: History, step: Step) -> Patch:
    before = await counts_at(history, step.before.seq)
    after = await counts_after(history, step, before)
    return summary.changes_to(Counted(step.before, before), Counted(step.after, after))

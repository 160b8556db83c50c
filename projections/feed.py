"""The feed: what each entry tells one viewer."""

from fraylog.domain import events as e
from fraylog.domain.state import GM
from fraylog.projections.exchanges import exchange_item
from fraylog.projections.items import Item
from fraylog.projections.notices import notice
from fraylog.projections.view import Step, events_of


def hears_whisper(step: Step, seat: str | None) -> bool:
    whisper = step.record.whisper
    return whisper is not None and (step.behind_screen or whisper.by == seat)


def feed_items(step: Step, seat: str | None = None) -> list[Item]:
    """`seat` matters only for a whisper: the step itself is the GM's or the players'."""
    record = step.record
    part = record.sealed if step.behind_screen and record.sealed else record.public
    events = events_of(record, step.behind_screen)
    if record.whisper and hears_whisper(step, seat):
        part, events = record.whisper, record.whisper.events
    sender = "GM" if part.by == GM else step.after.table.seats.get(part.by or "")

    items: list[Item] = []
    declared: e.AttackDeclared | e.DefenseDeclared | None = None
    began = 0
    for place, event in enumerate(events):
        if type(event) is e.AttackDeclared or type(event) is e.DefenseDeclared:
            declared, began = event, place + 1
        elif declared is None:
            if item := notice(step, event, sender or "Someone"):
                items.append(item)
        elif type(event) is e.AttackResolved:
            items.append(exchange_item(step, declared, events[began:place], event))
            declared = None

    # The entry that ends an encounter still belongs to it.
    encounter = step.after.fight.encounter or step.before.fight.encounter
    for number, item in enumerate(items):
        item.id, item.seq, item.at = f"{record.seq}.{number}", record.seq, record.public.at
        if sender:
            item.by, item.by_name, item.command_id = part.by, sender, part.id
        if encounter:
            item.encounter, item.round = encounter.number, encounter.round
    return items

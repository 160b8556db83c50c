"""After a restore, the waiting seeds may have been revealed in the entries that were lost."""

from fraylog.server.store import Store
from fraylog.server.store.errors import Unavailable, UnfitRedis


async def retire_dice_keys(redis_url: str) -> int:
    """Give every table a new dice key, so that a logged rekey comes before its next roll."""
    store = await Store.open(redis_url)
    try:
        return sum([await store.retire_dice_key(table) for table in await store.table_ids()])
    except Unavailable as error:
        raise UnfitRedis(f"Cannot replace the dice keys: Redis {error.cause}") from None
    finally:
        await store.close()

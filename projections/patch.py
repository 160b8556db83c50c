"""Making JSON Merge Patches (RFC 7386)."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

Json = dict[str, Any]
V = TypeVar("V")


def diff(old: Json, new: Json) -> Json:
    patch: Json = {key: None for key in old if key not in new}
    for key, value in new.items():
        was = old.get(key)
        if was is not value and was != value:
            both = isinstance(was, dict) and isinstance(value, dict)
            patch[key] = diff(old[key], value) if both else value
    return patch


def diff_each(old: Mapping[str, V], new: Mapping[str, V], render: Callable[[V], Json]) -> Json:
    """State is immutable, so only what is not the same object has to be rendered and compared."""
    patch: Json = {key: None for key in old if key not in new}
    for key, value in new.items():
        if key not in old:
            patch[key] = render(value)
        elif old[key] is not value and (changes := diff(render(old[key]), render(value))):
            patch[key] = changes
    return patch

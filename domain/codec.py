"""Events and snapshots as JSON values. This is the stored format, so it can only grow."""

from collections.abc import Mapping
from typing import Any, Final, TypeAlias, get_args

from .events import Event, Opened
from .rules import Rules
from .state import State

Json: TypeAlias = dict[str, Any]

_EVENTS: Final[dict[str, Any]] = {kind.type: kind for kind in get_args(Event)}


def event_to_json(event: Event) -> Json:
    body = {"type": event.type, **vars(event)}
    if type(event) is Opened:
        body["rules"] = dict(vars(event.rules))
    return body


def event_from_json(body: Mapping[str, Any]) -> Event:
    fields = _frozen_fields(body)
    kind = _EVENTS[fields.pop("type")]
    if kind is Opened:
        fields["rules"] = Rules(**fields["rules"])
    event: Event = kind(**fields)
    return event


def snapshot_to_json(state: State) -> Json:
    """A state between hands. It holds no card, so it is the same for every viewer."""
    fields = state._asdict()
    del fields["opening"], fields["hand"]
    return fields


def snapshot_from_json(opening: Opened, body: Mapping[str, Any]) -> State:
    return State(hand=None, opening=opening, **_frozen_fields(body))


def _frozen_fields(body: Mapping[str, Any]) -> Json:
    fields = dict(body)
    for name, value in body.items():
        if type(value) is list:
            fields[name] = _tuple(value)
    return fields


def _tuple(values: list[Any]) -> tuple[Any, ...]:
    return tuple([_tuple(value) if type(value) is list else value for value in values])

"""Events and snapshots as JSON. This is the stored format, so it can only grow.

A field that is newer than format 1 has a default, and is stored only when it has another value.
So a game that uses nothing new is stored and hashed in the same way by every release.
"""

from collections.abc import Mapping
from dataclasses import MISSING, fields
from typing import Any, Final, TypeAlias, TypeVar, get_args

from .events import Event, Opened
from .rules.options import Rules
from .state import State
from .table import Clock, Details

Json: TypeAlias = dict[str, Any]
_T = TypeVar("_T")

_EVENTS: Final[dict[str, Any]] = {kind.type: kind for kind in get_args(Event)}

# The fields that had a default in format 1, and are always stored. Never add to these lists.
_FIRST_RULES: Final = {
    *("preset", "hand_size", "pack", "stake", "staking", "loo", "loo_cap", "payout", "hold_pool"),
    *("forced", "late_trump", "clubs_force", "exchange", "defence", "lead", "trump_after_trick"),
    *(
        "head",
        "when_void",
        "pam",
        "pam_civil",
        "flush",
        "blaze",
        "revoke",
        "revoke_stakes",
        "winner",
    ),
}
_FIRST_STATE: Final = {
    *("dealer", "misdealt", "hands_dealt", "hands_played", "most_dealt", "disputes"),
    *("last_contested", "winners", "voided"),
}
# For each stored class, its newer fields and their defaults.
_NEWER: Final[dict[type, Json]] = {
    Rules: {each.name: each.default for each in fields(Rules) if each.name not in _FIRST_RULES},
    State: {
        name: value for name, value in State._field_defaults.items() if name not in _FIRST_STATE
    },
} | {
    kind: {each.name: each.default for each in fields(kind) if each.default is not MISSING}
    for kind in _EVENTS.values()
}


class NewerFormat(ValueError):
    """The error for a stored type, field or rule that only a newer release knows."""


def event_to_json(event: Event) -> Json:
    """Give an event as it is stored and hashed."""
    body = {"type": event.type, **_stored(type(event), vars(event))}
    if type(event) is Opened:
        body["rules"] = rules_to_json(event.rules)
        if event.clock:
            body["clock"] = {**vars(event.clock)}
    return body


def rules_to_json(rules: Rules) -> Json:
    return _stored(Rules, vars(rules))


def snapshot_to_json(state: State) -> Json:
    """Give a state between hands as it is stored. It has no cards, so every viewer can share it."""
    body = _stored(State, state._asdict())
    del body["opening"], body["hand"]
    if state.amended:
        body["amended"] = state.amended._asdict()
    return body


def _stored(kind: type, values: Json) -> Json:
    body = dict(values)
    for name, default in _NEWER[kind].items():
        if body[name] == default:
            del body[name]
    return body


def event_from_json(body: Mapping[str, Any]) -> Event:
    values = dict(body)
    if (name := values.pop("type")) not in _EVENTS:
        raise NewerFormat(f"the event type {name!r}")
    if name == Opened.type:
        values["rules"] = _made(Rules, values["rules"])
        if "clock" in values:
            values["clock"] = _made(Clock, values["clock"])
    event: Event = _made(_EVENTS[name], values)
    return event


def snapshot_from_json(opening: Opened, body: Mapping[str, Any]) -> State:
    amended = details_from_json(body["amended"]) if "amended" in body else None
    return _made(State, {**body, "hand": None, "opening": opening, "amended": amended})


def details_from_json(body: Mapping[str, Any]) -> Details:
    return _made(Details, body)


def _made(kind: type[_T], values: Mapping[str, Any]) -> _T:
    if unknown := values.keys() - kind.__annotations__.keys():
        raise NewerFormat(f"the field {min(unknown)!r}")
    return kind(**{name: _frozen(value) for name, value in values.items()})


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if type(value) is list else value

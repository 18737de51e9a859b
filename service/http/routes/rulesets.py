"""The presets."""

from typing import TypedDict

from marshmallow import fields, validate

from lanterloo.domain.refusal import suggestion
from lanterloo.domain.rules.options import Rules
from lanterloo.domain.rules.presets import PRESETS

from ...errors import Problem
from ..calls import Call
from ..queries import Cursor, Page, Paged, page
from ..routing import Routes

ruleset_routes = Routes(
    "Rule sets", "Each preset is a named set of options, and a game may change any."
)


class RuleSet(TypedDict):
    name: str
    summary: str
    rules: Rules


class RuleSetsQuery(Paged):
    cursor = Cursor(fields.String(validate=validate.OneOf(list(PRESETS))))


@ruleset_routes.route("GET", "/v1/rulesets", query=RuleSetsQuery)
def list_rulesets(call: Call) -> Page[RuleSet]:
    """List the presets"""
    names = list(PRESETS)
    if "cursor" in call.query:
        names = names[names.index(*call.query["cursor"]) + 1 :]
    return page([*map(_rule_set, names)], call.query["limit"], lambda each: [each["name"]])


@ruleset_routes.route("GET", "/v1/rulesets/<name>")
def read_ruleset(call: Call, name: str) -> RuleSet:
    """Read a preset"""
    if name not in PRESETS:
        raise Problem("not_found", f"There is no such preset.{suggestion(name, PRESETS)}")
    return _rule_set(name)


def _rule_set(name: str) -> RuleSet:
    return {"name": name, "summary": PRESETS[name].summary, "rules": PRESETS[name].rules}

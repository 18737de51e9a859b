"""A new route's shapes come out well named and working in both clients, with no work of its own."""

from typing import Annotated, TypedDict

import pytest
from openapi_spec_validator import OpenAPIV31SpecValidator

from lanterloo.service.app import ROUTES
from lanterloo.service.http.fields import Keywords
from lanterloo.service.http.routing import Routes
from tests.clients import shapes
from tests.clients.generating import numbered, python_client, typescript_client
from tools.openapi.document import document

pytestmark = pytest.mark.slow

PYTHON = """
from datetime import UTC, datetime

from loo import models

at = "2026-03-06T20:00:00+00:00"
rumour = {"type": "rumour", "ruling": None, "appeal": None, "heard_at": at}
gossip = {"type": "gossip", "chime": {"type": "red", "seconds": None}, "colour": "green",
          "colours": ["red"], "counts": {"a": None}}
sent = {"items": [rumour, gossip], "next": None}
page = models.RumourOrGossipPage.from_dict(sent)
assert page.to_dict() == sent
for each in page.items:
    if each.type_ == "rumour":
        ruling: models.RulingEvent | None = each.appeal
        print(each.heard_at and each.heard_at.year)
    else:
        print(each.colour is models.GossipColour.GREEN, each.chime and each.chime.type_.name)
wish = models.Wish(
    snooze=models.Snooze(colour=models.SnoozeColour.RED),
    snoozes=None,
    until=datetime(2026, 3, 6, 20, tzinfo=UTC),
    colours=[models.WishColoursItem.RED],
    shades=[models.WishShadesItem.BLACK],
)
assert wish.to_dict() == {"snooze": {"colour": "red"}, "snoozes": None, "until": at,
                          "colours": ["red"], "shades": ["black"]}
print(*models.__all__)
"""
TYPESCRIPT = """
import type { components } from "./loo.js";
type Schemas = components["schemas"];
export const said = (page: Schemas["TalkPage"]) =>
  page.items.map((each) => (each.type === "rumour" ? each.ruling?.kind : each.chime?.seconds));
export const wishes: Schemas["Wish"][] = [
  { snooze: null, until: null, shades: null },
  { snooze: {}, snoozes: [{ colour: null }], colours: ["red"] },
];
"""


@pytest.fixture(scope="module")
def extended():
    return document([*ROUTES, shapes.routes])


def test_the_contract_is_valid_and_has_discriminators(extended):
    OpenAPIV31SpecValidator(extended).validate()
    for name in "RumourOrGossip", "Talk":
        assert extended["components"]["schemas"][name]["discriminator"]["mapping"] == {
            "rumour": "#/components/schemas/Rumour",
            "gossip": "#/components/schemas/Gossip",
        }


def test_a_nullable_component_stays_nullable(extended):
    fields = extended["components"]["schemas"]["Rumour"]["properties"]
    forms = [{"$ref": "#/components/schemas/RulingEvent"}, {"type": "null"}]
    assert fields["ruling"]["anyOf"] == fields["appeal"]["anyOf"] == forms


def test_python_reads_and_writes_them(extended, tmp_path):
    *printed, names = python_client(tmp_path, extended).run(PYTHON)
    assert printed == ["2026", "True RED"]
    assert {"TalkPage", "StringPage", "GossipCounts", "ListTalkShade"} <= set(names.split())
    assert numbered(names.split()) == []


def test_typescript_narrows_and_accepts_them(extended, tmp_path):
    assert typescript_client(tmp_path, extended).check(TYPESCRIPT) == ""


def test_a_name_that_is_taken_is_refused():
    class Clash(TypedDict):
        colour: Annotated[shapes.Colour, Keywords(title="Receipt")]

    routes = Routes("Samples", "")

    @routes.route("GET", "/v1/clash")
    def read_clash(call) -> Clash:
        """Read a clash"""

    with pytest.raises(ValueError, match="Two shapes are called Receipt"):
        document([*ROUTES, routes])

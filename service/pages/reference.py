"""The API's reference: its contract, and the page on which Swagger UI draws it."""

from importlib.resources import files
from typing import Any, Final

from flask import Response, send_from_directory

from ..access.calls import Call
from ..http.routing import AnyQuery, Routes
from .frame import framed

reference_routes = Routes("Reference", "This document.")

# Swagger UI sets styles inline, and draws its icons from data URLs.
_POLICY: Final = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "frame-ancestors 'none'"
)


@reference_routes.route("GET", "/openapi.yaml", query=AnyQuery, gives={"application/yaml": Any})
def read_contract(call: Call) -> Response:
    """Download this contract"""
    contract = files("lanterloo.service").joinpath("openapi.yaml").read_bytes()
    return Response(contract, content_type="application/yaml")


@reference_routes.route("GET", "/docs", query=AnyQuery, gives={"text/html": str})
def show_contract(call: Call) -> Response:
    """Read this contract as a page"""
    return framed("reference", "reference.html", _POLICY)


@reference_routes.route("GET", "/docs/<asset>", query=AnyQuery, listed=False)
def read_contract_asset(call: Call, asset: str) -> Response:
    return send_from_directory(str(files("flask_swagger_ui") / "dist"), asset, max_age=3600)

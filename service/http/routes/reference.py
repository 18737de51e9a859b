"""The API's contract, and a page that shows it with no outside network."""

from importlib.resources import files
from typing import Any, Final

from flask import Response, send_from_directory

from ..calls import Call
from ..routing import Routes

reference_routes = Routes("Reference", "This document.")

_PAGE: Final = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Lanterloo API</title>
<link rel="icon" href="/docs/favicon-32x32.png">
<link rel="stylesheet" href="/docs/swagger-ui.css">
<div id="reference"></div>
<script src="/docs/swagger-ui-bundle.js"></script>
<script src="/docs/start.js"></script>
"""
_START: Final = 'SwaggerUIBundle({url: "/openapi.yaml", dom_id: "#reference", validatorUrl: null});'
# Swagger UI sets styles inline, and draws its icons from data URLs.
_POLICY: Final = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "frame-ancestors 'none'"
)


@reference_routes.route("GET", "/openapi.yaml", gives={"application/yaml": Any})
def read_contract(call: Call) -> Response:
    """Download this contract"""
    contract = files("lanterloo.service").joinpath("openapi.yaml").read_bytes()
    return Response(contract, content_type="application/yaml")


@reference_routes.route("GET", "/docs", gives={"text/html": str})
def show_contract(call: Call) -> Response:
    """Read this contract as a page"""
    return Response(_PAGE, headers={"Content-Security-Policy": _POLICY}, mimetype="text/html")


@reference_routes.route("GET", "/docs/<asset>", listed=False)
def read_contract_asset(call: Call, asset: str) -> Response:
    if asset == "start.js":
        return Response(_START, mimetype="text/javascript")
    return send_from_directory(str(files("flask_swagger_ui") / "dist"), asset, max_age=3600)

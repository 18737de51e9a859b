"""The routes that say whether the service is up, and that give its metrics."""

from typing import Literal, TypedDict

from flask import Response, current_app

from .access.calls import Call
from .access.turnstile import leave_turnstile
from .http.routing import AnyQuery, Routes

health_routes = Routes("Operations", "For load balancers and monitoring.")


class Health(TypedDict):
    status: Literal["ok"]


@health_routes.route("GET", "/healthz", query=AnyQuery, open_to_probes=True)
def check_health(call: Call) -> Health:
    """Ask whether the process is alive"""
    return {"status": "ok"}


@health_routes.route("GET", "/readyz", query=AnyQuery, open_to_probes=True)
def check_readiness(call: Call) -> Health:
    """Ask whether the database answers and takes writes"""
    leave_turnstile()
    call.service.database.check_takes_writes()
    return {"status": "ok"}


@health_routes.route("GET", "/metrics", query=AnyQuery, gives={"text/plain": str})
def read_metrics(call: Call) -> Response:
    """Read the server's metrics

    They are in Prometheus's text format, summed over the workers of the server that answers.
    """
    exposition = current_app.extensions["metrics"].exposition()
    return Response(exposition, content_type="text/plain; version=0.0.4; charset=utf-8")

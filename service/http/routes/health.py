"""Whether the service is up."""

from typing import Literal, TypedDict

from ..calls import Call
from ..routing import Routes

routes = Routes("Operations", "For load balancers and monitoring.")


class Health(TypedDict):
    status: Literal["ok"]


@routes.route("GET", "/healthz")
def check_health(call: Call) -> Health:
    """Ask whether the process is alive"""
    return {"status": "ok"}


@routes.route("GET", "/readyz")
def check_readiness(call: Call) -> Health:
    """Ask whether the database answers"""
    with call.service.database.connection() as connection:
        connection.execute("SELECT")
    return {"status": "ok"}

"""Building the service, its Flask app and its runner: the one place that joins the features."""

import re
from typing import Final

from flask import Flask, Response
from flask_cors import CORS
from prometheus_client import CollectorRegistry

from .access.calls import Gate
from .access.founding import founding_routes
from .access.key_routes import key_routes
from .access.routes import access_routes
from .access.turnstile import Turnstile
from .analysis.kept import ANALYSES, Analyses
from .analysis.routes import analysis_routes
from .context import Service
from .db.database import Database
from .feed.numbering import number_news
from .feed.routes import feed_routes
from .feed.waiting import WaitingRoom
from .feed.webhooks.delivery import WEBHOOKS
from .feed.webhooks.routes import webhook_routes
from .games.disputes import dispute_routes
from .games.rematches import rematch_routes
from .games.routes import game_routes, move_routes, replay_routes, ruleset_routes, stream_routes
from .games.tags import tag_routes
from .games.watcher import Watcher
from .health import health_routes
from .http.hooks import Metrics, add_hooks
from .http.problems import problem_response
from .log.projections import Seats, Snapshots
from .log.store import Log
from .pages.reference import reference_routes
from .pages.routes import is_a_missing_page, missing_page, page_routes
from .players.routes import player_routes
from .proofs.routes import proof_routes
from .records.routes import record_routes
from .runner import Runner
from .settings import Settings
from .standing_in import CLOCKS, COMPUTERS
from .statistics.luck import LUCK, PendingLuck
from .statistics.projection import Statistics
from .statistics.routes import statistics_routes

PROJECTIONS: Final = (Snapshots, Seats, Statistics, PendingLuck, Analyses)
JOBS: Final = (CLOCKS, COMPUTERS, WEBHOOKS, ANALYSES, LUCK)

# In the order of openapi.yaml, where what a newcomer needs comes first.
ROUTES: Final = (
    *(game_routes, move_routes, replay_routes, record_routes, ruleset_routes, player_routes),
    *(statistics_routes, tag_routes, dispute_routes, feed_routes, webhook_routes, access_routes),
    *(key_routes, founding_routes, rematch_routes, analysis_routes, health_routes, page_routes),
    *(proof_routes, reference_routes, stream_routes),
)


def create_service(settings: Settings, database_url: str, *, serving: bool = False) -> Service:
    """Make the service for one process. Only one that is `serving` has time-outs."""
    return Service(settings, Database(database_url, settings, serving=serving), Log(PROJECTIONS))


def create_runner(service: Service, registry: CollectorRegistry) -> Runner:
    return Runner(service, JOBS, {"feed": number_news}, registry)


def create_app(service: Service, metrics: Metrics | None = None) -> Flask:
    app = Flask("lanterloo", static_folder=None, root_path="/", instance_path="/")
    app.url_map.merge_slashes = False  # A redirect would not be a problem document.
    app.wsgi_app = Turnstile(app.wsgi_app)  # type: ignore[method-assign]
    add_hooks(app, metrics or Metrics())
    if service.settings.cors_origins:
        _allow_origins(app, service.settings.cors_origins)

    app.extensions["watcher"] = Watcher(service.database, service.stopping)
    app.extensions["waiting_room"] = WaitingRoom(service.database, service.stopping)
    gate = Gate(service)
    for operation in (operation for routes in ROUTES for operation in routes.operations):
        endpoint, view = operation.handler.__name__, gate.view(operation)
        # People type a page's address, and may end it with a slash.
        methods, is_strict = [operation.method], operation.listed
        app.add_url_rule(operation.path, endpoint, view, methods=methods, strict_slashes=is_strict)

    @app.errorhandler(Exception)
    def answer_with_a_problem(error: Exception) -> Response:
        if is_a_missing_page(error):
            return missing_page()
        return problem_response(service.database.problem_for(error) or error)

    return app


def _allow_origins(app: Flask, origins: frozenset[str]) -> None:
    """Let pages on these origins call the API. No cookie is used, so none is allowed."""
    # flask-cors would take the brackets of an IPv6 address for a pattern.
    exact = [re.compile(re.escape(origin) + "$") for origin in origins]
    CORS(
        app,
        origins="*" if "*" in origins else exact,
        send_wildcard=True,
        methods=["GET", "POST", "PUT", "PATCH", "DELETE"],
        allow_headers=[
            *("Authorization", "Cache-Control", "Content-Type", "Idempotency-Key"),
            *("If-Match", "If-None-Match", "Last-Event-ID", "X-Request-Id"),
        ],
        expose_headers=[
            *("Content-Disposition", "ETag", "Link", "Location", "Retry-After", "X-Request-Id"),
            "X-Heartbeat-Seconds",
        ],
        max_age=7200,
        vary_header=False,
    )

    @app.after_request
    def vary_by_origin(response: Response) -> Response:
        # flask-cors leaves this off the answers that grant nothing, which a cache must keep apart.
        response.vary.add("Origin")
        return response

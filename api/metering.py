"""Counts each request for `/metrics`."""

from time import perf_counter

from starlette.types import ASGIApp, Receive, Scope, Send

from infra.metrics import Metrics


class Metering:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        metrics: Metrics = scope["app"].state.service.metrics
        began, outcome = perf_counter(), "error"
        try:
            await self._app(scope, receive, send)
            outcome = scope.get("refusal", "ok")
        finally:
            route = getattr(scope.get("route"), "name", None) or "other"
            metrics.requests(route, outcome).inc()
            if route == "send_command":
                metrics.command_seconds.observe(perf_counter() - began)

"""Counts each request for `/metrics`."""

from starlette.types import ASGIApp, Receive, Scope, Send

from infra.metrics import Metrics


class Metering:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        outcome = "error"
        try:
            await self._app(scope, receive, send)
            outcome = scope.get("refusal", "ok")
        finally:
            count(scope, getattr(scope.get("route"), "name", None) or "other", outcome)


def count(scope: Scope, route: str, outcome: str) -> Metrics:
    metrics: Metrics = scope["app"].state.service.metrics
    metrics.requests(route, outcome).inc()
    return metrics

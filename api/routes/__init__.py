"""The REST routes. Each reads its request, makes one call and writes the answer."""

SESSION = "/v1/sessions/{id}"

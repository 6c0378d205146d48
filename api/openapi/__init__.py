"""The OpenAPI document. Its names become class names in generated clients, so they are kept for good."""

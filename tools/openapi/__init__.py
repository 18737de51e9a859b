"""openapi.yaml, as the routes and shapes give it. `python -m tools.openapi` writes the file."""

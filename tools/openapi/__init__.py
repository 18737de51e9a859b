"""Generates openapi.yaml from the routes and their schemas. Run as `python -m tools.openapi`."""

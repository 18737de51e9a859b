"""The HTTP API: Flask, with a module of routes for each resource."""

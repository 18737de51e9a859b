"""Lanterloo as a service: storage, use cases, HTTP, pages and the command line."""

"""JSON as clients see it: marshmallow schemas for what comes in, types for what goes out."""

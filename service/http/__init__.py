"""The parts that all routes share: routing, fields, paging, errors, limits and request hooks."""

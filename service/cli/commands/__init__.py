"""Each module here has a `command`, named after it, which is imported only when wanted."""

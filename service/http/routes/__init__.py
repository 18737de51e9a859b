"""Each module here has a `routes`, which the application finds by itself."""

"""The pages for people. Their scripts and styles are in `static`, and need no build step."""

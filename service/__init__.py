"""Lanterloo as a service, with a folder for each feature. `app.py` joins them."""

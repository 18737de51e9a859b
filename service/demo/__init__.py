"""A made-up club, for trying the service out."""

"""Webhooks: a club's feed, signed and posted to a URL of its choosing."""

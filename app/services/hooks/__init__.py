"""Webhooks: where an event's news is sent, and how far each message has come."""

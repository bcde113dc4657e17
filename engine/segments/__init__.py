"""Tokens and model → pros and cons."""

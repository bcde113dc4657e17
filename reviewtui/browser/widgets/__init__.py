"""Widgets that know nothing of reviews."""

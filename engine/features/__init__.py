"""Sheets and segments → the feature tree, and its mentions."""

"""Segments → points, counts and exports."""

"""The papers' measures and baselines."""

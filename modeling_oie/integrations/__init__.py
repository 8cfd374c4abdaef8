"""Thin adapters for other frameworks. Each needs its extra."""

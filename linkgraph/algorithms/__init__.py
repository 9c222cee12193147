"""Algorithms on any graph."""

"""Grids, knight's tours, magic squares and permutations."""

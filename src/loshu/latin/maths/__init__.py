"""Constructing, transforming and counting Latin squares."""

"""Constructing, transforming and counting magic squares."""

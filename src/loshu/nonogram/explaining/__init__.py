"""Solving nonograms as a person would: techniques, steps, hints and ratings."""

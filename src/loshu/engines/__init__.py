"""Formulas and integer programs, with their solvers and their files."""

"""Gives the rules' markings their shapes. It is imported only for a puzzle that has markings.

A point is a complex number, x + yj. The unit is a cell, and y runs down.
"""

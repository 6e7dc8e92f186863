"""New nonograms, from a seed or from a picture.

NumPy and Pillow load slowly, so the entry points import the modules that need them on first use.
"""

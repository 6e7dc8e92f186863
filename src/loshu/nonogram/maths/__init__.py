"""The mathematics of nonograms: the census, and experiments on random pictures."""

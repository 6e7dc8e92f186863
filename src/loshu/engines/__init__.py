"""The only modules that import the SAT and integer-programming libraries."""

"""What `explain`, `hint` and `rate` have in common, whatever the puzzle."""

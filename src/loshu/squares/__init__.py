"""What magic and Latin squares share: the array of numbers, and its files."""

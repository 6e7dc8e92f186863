"""What every family shares: verdicts, cells, errors, limits, deadlines, text and messages."""

"""Reading puzzles, and writing results."""

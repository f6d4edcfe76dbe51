"""Reading puzzles, and writing results and booklets."""

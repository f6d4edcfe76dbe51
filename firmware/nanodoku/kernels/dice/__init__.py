"""Random draws, for making puzzles. plain.py has the contract."""

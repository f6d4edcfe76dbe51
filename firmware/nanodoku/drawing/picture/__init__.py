"""The picture of a game: the grid, and the keys beside it."""

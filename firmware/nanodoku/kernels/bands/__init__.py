"""The classic search, on the band layout."""

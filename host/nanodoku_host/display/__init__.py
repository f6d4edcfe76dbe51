"""Drawing for a person at a terminal."""

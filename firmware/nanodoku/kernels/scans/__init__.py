"""The inner loops of the ladder below 4.0."""

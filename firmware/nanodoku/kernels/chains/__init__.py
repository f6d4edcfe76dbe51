"""The inner loops of the ladder from 5.0 up."""

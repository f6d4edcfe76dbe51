"""Batches, and the pool of boards that runs them."""

"""The reference, and the checks that use it."""

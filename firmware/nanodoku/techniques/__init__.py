"""One file for each family of techniques."""

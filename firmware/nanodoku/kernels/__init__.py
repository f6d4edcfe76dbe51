"""Each plain routine beside its tuned twins."""

"""The general kernel, for every size and variant: docs/grids.md."""

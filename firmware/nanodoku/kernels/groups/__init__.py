"""The general kernel, for every size and variant: docs/grids.md."""

from .. import load

load("layout")  # The chooser must have picked its form before anything imports it.

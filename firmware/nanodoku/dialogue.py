"""A released import path."""

from .console.dialogue import *  # noqa: F403

"""A released import path."""

from .console.protocol import *  # noqa: F403

"""A released import path."""

from .console.commands import *  # noqa: F403

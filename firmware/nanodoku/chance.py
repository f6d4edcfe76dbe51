"""A released import path."""

from .making.chance import *  # noqa: F403

"""A released import path."""

from .making.digging import *  # noqa: F403

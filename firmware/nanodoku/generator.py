"""A released import path."""

from .making.generator import *  # noqa: F403

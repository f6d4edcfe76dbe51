"""A released import path."""

from .making.shuffler import *  # noqa: F403

"""A released import path."""

from nanodoku_host.files.reading import *  # noqa: F403

"""From a --port word to an open link."""

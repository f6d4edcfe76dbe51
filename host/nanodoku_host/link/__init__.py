"""The wire and the protocol."""

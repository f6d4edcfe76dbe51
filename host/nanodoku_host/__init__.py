"""The host tool: it drives a board and checks every answer."""

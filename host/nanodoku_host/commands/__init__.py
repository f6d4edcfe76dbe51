"""The subcommands of `nanodoku`."""

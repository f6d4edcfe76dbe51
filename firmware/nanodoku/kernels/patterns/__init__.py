"""The scans for strong links and wings."""

"""The console's side for people: docs/console.md. Start with dialogue.py."""

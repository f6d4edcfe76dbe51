"""The console's side for people: docs/console.md. Start with dialogue.py.

Its modules reach each other late. So when a command needs the room, only those that are waiting for
it stay in memory.
"""

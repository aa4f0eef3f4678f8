"""Adapters that translate a toolkit's input for a `Stage`.

Each is a module of its own, so that only the toolkit in use is imported: `pygame`, `pyglet`,
`qt` and `tk`. None keeps time: the application calls `stage.update(dt)`.
"""

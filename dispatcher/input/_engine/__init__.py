"""The parts behind the Stage. Every module here is compiled."""

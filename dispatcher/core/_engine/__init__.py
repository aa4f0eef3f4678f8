"""The records and algorithms behind the dispatcher. Every module here is compiled."""

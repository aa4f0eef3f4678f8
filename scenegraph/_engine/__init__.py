"""The records and algorithms behind the public classes. Every module here is compiled."""

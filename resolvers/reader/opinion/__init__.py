"""A second reading of a message, by small networks, to check the first against. See `docs/second-opinion.md`."""

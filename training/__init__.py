"""Fits the weights of the reader's second opinion to the kept messages. See `docs/second-opinion.md`."""

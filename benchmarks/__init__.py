"""Turnpost's speed, each figure beside something measured in the same run: `make bench`."""

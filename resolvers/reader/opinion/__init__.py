"""A second reading of a message, by small networks, to check the first against. See `docs/second-opinion.md`."""

import os

# NumPy reads this when it is first imported. On sums so small, more threads only double the processor time.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

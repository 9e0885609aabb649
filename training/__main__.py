"""`make weights`. An argument of `orders` or `changes` fits only those networks."""

import sys

from training.networks import COURSES, fit_all

for name in sys.argv[1:] or COURSES:
    fit_all(name)

"""`make weights`."""

from training.networks import fit_all

fit_all()

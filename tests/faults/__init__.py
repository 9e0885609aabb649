"""Plays many games at once on real servers while their parts die, and checks that nothing was lost: `make faults`."""

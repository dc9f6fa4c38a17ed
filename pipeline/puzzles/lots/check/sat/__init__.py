"""Proving par with a SAT solver, for lots whose states are too many to walk."""

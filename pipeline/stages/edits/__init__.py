"""Editing a pack: `opening` it, `planning` from the options, and the `changes` to its layout."""

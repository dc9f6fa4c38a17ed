"""The layouts in which files give Tetravex sets."""

"""The layouts in which files give lots."""

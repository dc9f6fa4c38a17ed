"""Making lots: placing, climbing and finishing them, and telling which are alike."""

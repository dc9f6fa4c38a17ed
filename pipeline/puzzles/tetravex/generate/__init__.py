"""Making Tetravex sets: planting and climbing them, and telling which are alike."""

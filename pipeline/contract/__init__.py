"""What a puzzle must provide, and the values that pass between it and the rest of levelsmith."""

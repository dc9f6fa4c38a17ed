"""File formats for every puzzle: `own` declares and writes ours, and `read` reads anyone's."""

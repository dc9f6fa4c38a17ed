"""Rush Hour style parking lots: making, reading, solving, checking and drawing them."""

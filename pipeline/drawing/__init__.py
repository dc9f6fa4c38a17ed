"""Pictures of levels, for the terminal and as SVG, and the figures of a catalogue."""

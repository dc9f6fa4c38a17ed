"""Our own data. A pack is a catalogue or any export of one, and reading it never guesses."""

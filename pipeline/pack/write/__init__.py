"""The formats that a pack is written in."""

"""Errors, text, files and other tools that everything else builds on."""

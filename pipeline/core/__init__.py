"""The interfaces, errors, text and files that everything else builds on."""

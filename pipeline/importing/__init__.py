"""Reading other people's files: their levels and claims, and themes and lists of levels."""

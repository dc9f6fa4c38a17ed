"""From what a user names (a file, a folder, a board) to its levels or to its pack."""

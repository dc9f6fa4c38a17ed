"""What --extend, --drop, --arrange, --include and --exclude bring to a build."""

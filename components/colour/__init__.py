"""What the pages show of a wine's colour."""

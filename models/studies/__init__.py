"""Studies: results that take minutes to work out, and are stored like models."""

"""Who may use Admin: the password, sessions, and the check on every admin request."""

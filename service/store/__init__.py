"""What an installation keeps: its wines, model versions, jobs, history and sign-in."""

"""Settings, the model registry, the store, jobs, sign-in, the HTTP API and the command line."""

"""The views of `/models`."""

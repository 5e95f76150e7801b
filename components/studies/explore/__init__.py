"""The views of the data explorer."""

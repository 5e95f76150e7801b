"""The statistics of the data explorer, after sections 3 and 4 of the quality paper."""

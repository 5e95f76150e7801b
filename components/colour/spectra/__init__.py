"""What `/spectra` adds to the batch."""

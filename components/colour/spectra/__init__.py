"""The parts of `/spectra`. `browser` holds the scripts that keep the batch, which only it loads."""

"""Data sets, measurement definitions, file readers and colorimetry."""

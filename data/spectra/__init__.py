"""Spectra: reading what instruments export, and turning it into colour."""

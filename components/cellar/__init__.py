"""Blend, Fining and Lots."""

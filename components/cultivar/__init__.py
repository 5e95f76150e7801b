"""Figures and widgets of the cultivar pages."""

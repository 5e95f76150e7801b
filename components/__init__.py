"""Figures and widgets: results in, Dash objects out."""

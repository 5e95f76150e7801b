"""Widgets and figures of the quality pages."""

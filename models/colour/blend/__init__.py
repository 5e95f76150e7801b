"""Blends of many tanks: their colour (`mixing`), the best one (`search`), and its `order`."""

"""The Blanc de Noir Check's verdict and figures."""

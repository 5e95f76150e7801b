"""The figures and tables of the Blanc de Noir model study."""

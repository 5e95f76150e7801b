"""The science: one package a model family, and the bundle format that stores them."""

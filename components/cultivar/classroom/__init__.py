"""What /convergence, /weights and /sparsity share: a class's own table, and the notebook."""

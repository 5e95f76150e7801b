"""The parts of the Convergence page. player.js animates them."""

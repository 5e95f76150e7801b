"""The parts of the Convergence page. The scripts `assets/convergence-*.js` animate them."""

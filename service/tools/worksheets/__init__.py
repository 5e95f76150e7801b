"""The `rows` that a person types or drops: the `tanks` of /blend, and the `trial` of /fining."""

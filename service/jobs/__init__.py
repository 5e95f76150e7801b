"""Training outside the web workers: the queue, the worker, and the process that `serve` starts."""

"""From a lab's files to a candidate beside the active model, for Admin and `vinoscope train`."""

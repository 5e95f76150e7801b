"""The batches of the pages that have one, beside their single wine."""

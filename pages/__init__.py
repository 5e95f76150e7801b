"""One module a page: its layout and thin callbacks. Importing a module registers its page."""

"""The one function behind each page, route and command."""

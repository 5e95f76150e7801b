"""What the web server does around Dash and the API: limits, headers, caching and health."""

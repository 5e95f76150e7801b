"""A laboratory's batch of scans, judged by the colour model: wines, warnings and blends."""

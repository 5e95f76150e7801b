"""What the pages of evidence show of each study."""

"""An event's results as a static site."""

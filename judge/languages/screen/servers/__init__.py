"""The servers' sources. They are built like solutions, and the judge never imports them."""

"""`judge listen`: receives problems from the Competitive Companion browser extension."""

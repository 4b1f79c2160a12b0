"""The screening servers, which run one solution on many inputs: see docs/screening.md."""

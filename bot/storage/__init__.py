"""The database: saved settings, and what is remembered for a while."""

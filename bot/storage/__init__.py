"""The database: saved settings, and the updates that are still to be answered."""

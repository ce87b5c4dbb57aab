"""An answer as JSON, with English names."""

"""What is known of each language: its names, cues and common words, and their indexes."""

"""Questions and restrictions in plain words, which the learned encoder reads."""

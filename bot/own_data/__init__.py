"""The operator's folder, rebuilding it, and holding and swapping the engine that answers."""

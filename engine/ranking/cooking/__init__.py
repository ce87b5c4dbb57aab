"""From foods at hand to dishes, and from a dish to what would lift it."""

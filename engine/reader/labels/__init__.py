"""Reading what a check asks about: a food, a dish or a whole label."""

"""What we write down: foods, diets, dishes, stand-ins, drinks and seasons."""

web: python -m bot run

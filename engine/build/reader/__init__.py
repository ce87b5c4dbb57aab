"""Training the encoder that reads sentences. It needs the `train` extra."""

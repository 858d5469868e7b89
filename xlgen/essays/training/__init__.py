"""Learning the language model and the profiles from model texts."""

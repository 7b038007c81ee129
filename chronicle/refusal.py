class Refusal(Exception):
    """An act that the rules do not allow. The message names the cause and the way forward."""

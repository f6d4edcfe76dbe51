from .chance import read_seed as read_seed

"""Only until game/advice.py has stopped asking for it."""


def brief(step: object, then: object) -> object:
    return step

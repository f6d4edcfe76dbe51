"""What following a hint does to a game. It needs none of the code that finds hints."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hints import Step
    from .position import Position


def follow(step: "Step", position: "Position") -> None:
    """Write what a step says, or else nothing. What the player has done meanwhile is left out."""
    try:
        for part in (step,) + step.then:
            for cell, digit in part.eliminations:
                if not position.digits[cell]:
                    position.strike(cell, digit)
                elif position.digits[cell] == digit:
                    position.enter(cell, 0)
        if step.technique == "missing mark" and not position.digits[step.cells[0]]:
            position.enter(step.cells[0], 0)  # To put back what was struck could name the digit.
        for cell, digit in step.placements:
            position.enter(cell, digit)
    except ValueError:
        position.cancel_move()
        raise
    except (AttributeError, IndexError, TypeError):
        position.cancel_move()
        raise ValueError("that is not a step")

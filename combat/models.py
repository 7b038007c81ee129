from combat.fights.models import Fight, Step

__all__ = ["Fight", "Step"]

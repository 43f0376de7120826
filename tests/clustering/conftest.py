from tests.learning.conftest import postgres

__all__ = ["postgres"]

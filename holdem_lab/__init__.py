"""Seeded no-limit hold'em sit-and-gos for research on poker bots.

The names in `__init__.pyi` are the public interface. Each is imported when first used, so importing the package is
instant.
"""

import lazy_loader

__version__ = "0.4.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

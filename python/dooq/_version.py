# Both are those of core/version.h.
__version__ = "0.1.0"
PROTOCOL = 1

"""TEMPORARY: import `open_session` from `ui.model.start`."""

from pear_uno.ui.model.start import open_session

__all__ = ["open_session"]

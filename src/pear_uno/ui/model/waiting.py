"""TEMPORARY: import these from `start`."""

from pear_uno.ui.model.start import PLAINER_AFTER, plan_to_correct, suggestion

__all__ = ["PLAINER_AFTER", "plan_to_correct", "suggestion"]

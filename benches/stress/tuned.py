"""Jobs for the tuned engines."""

from stress import Case

CASES: list[Case] = []

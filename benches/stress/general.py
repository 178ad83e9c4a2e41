"""Jobs for the general engines."""

from stress import Case

CASES: list[Case] = []

"""Other solvers on the same puzzles."""

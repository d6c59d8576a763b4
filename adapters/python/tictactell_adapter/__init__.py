"""Lets tictactell ask a Python program for its moves."""

"""Spicify: challenge cards for consenting adults, in two teams or as a couple."""

"""Checks of a card's words against the policy, and the topics that they suggest. They advise."""

"""Hotseat: a self-hosted party-game platform."""

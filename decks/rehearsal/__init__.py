"""Simulated evenings with the real engine."""

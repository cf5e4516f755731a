"""A room's challenge cards: its sets, its players' private limits and its guests' own cards."""

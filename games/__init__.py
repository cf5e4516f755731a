"""The game engines, and the one protocol through which everything else plays them."""

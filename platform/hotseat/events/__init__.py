"""An organiser's evening: tables that open rooms on demand, and guests who move between them."""

"""What every route needs: credentials, bodies, addresses, rate limits and errors."""

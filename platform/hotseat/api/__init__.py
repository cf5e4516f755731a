"""The root of the API, which joins the routers of all layers."""

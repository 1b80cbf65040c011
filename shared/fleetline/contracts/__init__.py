"""Every message on the bus, as a pydantic model. A module named for a service holds that service's."""

"""deployer: the executor that Fleetline ships. It has no store, and is the only one to touch a target."""

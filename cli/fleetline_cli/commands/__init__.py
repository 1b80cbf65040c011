"""One module for each group of commands. `fleetline_cli.main` lists them, and loads the one asked for."""

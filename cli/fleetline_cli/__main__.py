from fleetline_cli.main import main

main()

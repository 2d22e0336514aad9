"""What the subcommands do. Each module has `main(options)`, and is imported only when its subcommand is run."""

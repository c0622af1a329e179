"""The pages, the builder of the static site, and the command line."""

"""The `foodpair` command."""

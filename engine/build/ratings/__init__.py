"""The ratings that lists are picked from. docs/method.md explains the method."""

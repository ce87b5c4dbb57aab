"""The `foodpair` command."""

import gc


def main() -> None:
    """Starting up makes no garbage, yet looking for some would slow every look-up."""
    gc.disable()
    from bot.runtime_tuning import collect_less
    from bot.terminal.commands import app

    collect_less()
    gc.enable()
    try:
        app(prog_name="foodpair")
    finally:
        gc.freeze()  # or Python takes the engine apart, object by object, before it exits


if __name__ == "__main__":
    main()

"""The `oie` command. Each subcommand imports what it needs only when it runs."""

import errno
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from modeling_oie.cli.arguments import parser
from modeling_oie.extras import MissingExtra, naming_extras


def main(argv: Sequence[str] | None = None) -> None:
    arguments = parser().parse_args(argv)
    logger = logging.getLogger("modeling_oie")
    logger.handlers, logger.propagate = [logging.StreamHandler()], False
    logger.setLevel(logging.INFO)
    if arguments.command in ("extract", "evaluate", "train", "grid", "merge"):
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")  # the bars for loading and saving weights
    module, function = arguments.handler.split(":")
    try:
        with naming_extras():
            getattr(import_module(f"modeling_oie.cli.{module}"), function)(arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # as after `| head`
        _discard_output()
        sys.exit(141)
    except KeyboardInterrupt:
        sys.exit(130)
    except (OSError, ValueError, MissingExtra) as error:
        if getattr(error, "errno", None) == errno.ENOSPC:
            _discard_output()
        sys.exit(f"oie: {error}")


def _discard_output() -> None:
    """Python would try once more to write it, at exit, and print a traceback."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

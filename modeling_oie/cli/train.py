"""`oie train` and `oie merge`."""

from argparse import Namespace

from modeling_oie.train_scripts.models import merge_adapter
from modeling_oie.train_scripts.train import train


def run(arguments: Namespace) -> None:
    train(arguments.recipe, arguments.output, arguments.max_steps)


def merge(arguments: Namespace) -> None:
    merge_adapter(arguments.adapter, arguments.output)

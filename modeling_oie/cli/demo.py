"""`oie demo`."""

from argparse import Namespace

from modeling_oie.space.app import launch


def run(arguments: Namespace) -> None:
    launch(arguments.model, server_name="127.0.0.1", server_port=arguments.port, share=False)
